"""The site's three ways in over HTTP."""

from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("ladder.web.urls")),
    path("api/v1/", include("ladder.api.urls")),
    path("admin/", admin.site.urls),
]
