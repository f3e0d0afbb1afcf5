"""The application that the web server runs."""

import os
import warnings

from django.core.asgi import get_asgi_application

from ladder.http.disconnects import finish_forms_after_disconnect
from ladder.http.media_types import MultipartCheckingRequest, check_media_types
from ladder.http.request_size import limit_request_size

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ladder.settings")
# WhiteNoise reads our small static files synchronously.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

django = get_asgi_application()
django.request_class = MultipartCheckingRequest

from ladder.realtime.stream_server import StreamServer  # noqa: E402  (it needs the models)

application = check_media_types(
    limit_request_size(StreamServer(finish_forms_after_disconnect(django)))
)
