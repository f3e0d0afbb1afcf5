"""Every route under /api/v1/. Each area lists its own beside its views."""

from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from ladder.api.errors import no_such_route

AREAS = [
    "accounts",
    "bots",
    "comparisons",
    "ladders",
    "standings",
    "matches",
    "notifications",
    "records",
    "remote",
    "tables",
    "tournaments",
]

app_name = "api"
urlpatterns = [
    *(path("", include(f"ladder.api.{area}")) for area in AREAS),
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path(
        "docs/",
        SpectacularSwaggerSplitView.as_view(url_name="api:schema", template_name="api/docs.html"),
        name="docs",
    ),
    re_path(r"^[\s\S]*$", no_such_route),
]
