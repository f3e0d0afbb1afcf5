"""A route has one kind of answer, so what a client accepts is no reason to refuse it."""

from collections.abc import Iterable

from rest_framework.exceptions import NotAcceptable
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request


class FirstRenderer(DefaultContentNegotiation):
    """Without it, asking for `text/event-stream` or `application/zip` would answer 406."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        first, *others = renderers
        try:
            renderer, media_type = super().select_renderer(request, [first, *others], format_suffix)
        except NotAcceptable:
            return first, first.media_type
        return renderer, media_type
