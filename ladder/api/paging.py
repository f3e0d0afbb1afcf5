"""Pagination. Every list is `{"next": URL or null, "results": […]}`."""

import re
from typing import Any

from rest_framework.exceptions import NotFound
from rest_framework.pagination import BasePagination, Cursor, CursorPagination, PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response

PAGE_SIZE = 100
MAX_PAGE_SIZE = 1000


class NewestFirst(CursorPagination):
    ordering = "-pk"
    page_size = PAGE_SIZE
    page_size_query_param = "limit"
    max_page_size = MAX_PAGE_SIZE
    invalid_cursor_message = "That cursor isn't one of ours. Follow `next` from the first page."

    def decode_cursor(self, request: Request) -> Cursor | None:
        cursor = super().decode_cursor(request)
        if cursor is None or cursor.position is None:
            return cursor
        if not re.fullmatch("[0-9]{1,18}", str(cursor.position)):
            raise NotFound(self.invalid_cursor_message)
        return cursor


class OldestFirst(NewestFirst):
    ordering = "pk"


class ByNumber(NewestFirst):
    ordering = "number"


class ByRank(PageNumberPagination):
    """Numbered pages, for standings. Their order changes too often for a cursor."""

    page_size = PAGE_SIZE
    page_size_query_param = "limit"
    max_page_size = MAX_PAGE_SIZE


class OnePage(BasePagination):
    """Gives a list that is always short the same shape as a paginated one."""

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any]:
        return list(queryset)

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"next": None, "results": data})

    def get_paginated_response_schema(self, schema: Any) -> dict[str, Any]:
        properties = {"next": {"type": "string", "nullable": True}, "results": schema}
        return {"type": "object", "required": list(properties), "properties": properties}
