"""The manual, at /docs/, rendered from the repository's Markdown files."""

from django.urls import path, re_path

from ladder.web.manual import views

urlpatterns = [
    path("docs/", views.manual, name="manual"),
    path("docs/<slug:name>/", views.manual_page, name="manual-page"),
    re_path(r"^docs/(?P<name>[\w-]+\.png)$", views.manual_picture, name="manual-picture"),
]
