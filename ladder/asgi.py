"""The application that the web server runs."""

import os
import warnings

from django.core.asgi import get_asgi_application

from ladder.disconnects import finishing_forms
from ladder.media_types import MultipartCheckingRequest, checking_media_types
from ladder.request_size import limited

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ladder.settings")
# WhiteNoise reads our small static files synchronously.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

django = get_asgi_application()
django.request_class = MultipartCheckingRequest

from ladder.play.stream_server import StreamServer  # noqa: E402  (it needs the models)

application = checking_media_types(limited(StreamServer(finishing_forms(django))))
