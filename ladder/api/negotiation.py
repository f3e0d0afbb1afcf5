"""Content negotiation that never answers 406, since each route has only one media type."""

from collections.abc import Iterable

from rest_framework.exceptions import NotAcceptable
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request


class FirstRenderer(DefaultContentNegotiation):
    """Falls back on the first renderer, as for `text/event-stream` or `application/zip`."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        first, *others = renderers
        try:
            renderer, media_type = super().select_renderer(request, [first, *others], format_suffix)
        except NotAcceptable:
            return first, first.media_type
        return renderer, media_type
