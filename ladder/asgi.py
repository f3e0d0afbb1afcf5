"""The application that the web server runs."""

import os
import warnings

from django.core.asgi import get_asgi_application

from ladder.request_size import limited

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ladder.settings")
# WhiteNoise reads our small static files synchronously.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

application = limited(get_asgi_application())
