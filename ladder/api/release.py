"""Naming the site's release in each response of the API, so that `crapette` can compare its own."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

from bots import __version__
from ladder.http.paths import is_api_path

View = Callable[[HttpRequest], HttpResponseBase]


def release_middleware(get_response: View) -> View:
    def respond(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if is_api_path(request.path_info):
            response["X-Arena-Release"] = __version__
        return response

    return respond
