"""Keeping a number in an address within what a database can be asked for."""

from typing import Any

from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

LARGEST = 2**63 - 1


class ClampIdsMiddleware(MiddlewareMixin):
    """Nothing has the largest id, so each view answers 404 in its own way."""

    def process_view(
        self, request: HttpRequest, view: object, args: object, blanks: dict[str, Any]
    ) -> None:
        for name, value in blanks.items():
            if isinstance(value, int):
                blanks[name] = min(value, LARGEST)
