"""The root URLconf: pages, the API and the admin."""

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import include, path
from django.views.defaults import server_error

from ladder.api import errors
from ladder.http.paths import is_api_path

urlpatterns = [
    path("", include("ladder.web.urls")),
    path("api/v1/", include("ladder.api.urls")),
    path("admin/", admin.site.urls),
]


def handler500(request: HttpRequest) -> HttpResponse:
    return errors.server_error() if is_api_path(request.path_info) else server_error(request)
