"""Handling ids in a URL that are too large for the database."""

from typing import Any

from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

LARGEST = 2**63 - 1


class ClampIdsMiddleware(MiddlewareMixin):
    """Clamp ids that overflow the column, so that views answer 404."""

    def process_view(
        self, request: HttpRequest, view: object, args: object, kwargs: dict[str, Any]
    ) -> None:
        for name, value in kwargs.items():
            if isinstance(value, int):
                kwargs[name] = min(value, LARGEST)
