"""Paging through a list that keeps growing, at the same cost on any page."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest

M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class Slice(Generic[M]):
    rows: list[M]
    is_first: bool
    older: int | None  # the `before` of the next page


def newest_first(request: HttpRequest, rows: QuerySet[M], size: int = 40) -> Slice[M]:
    before = request.GET.get("before", "")
    is_first = not (before.isdecimal() and len(before) < 19)
    if not is_first:
        rows = rows.filter(pk__lt=int(before))
    found = list(rows.order_by("-pk")[: size + 1])
    return Slice(found[:size], is_first, found[size - 1].pk if len(found) > size else None)
