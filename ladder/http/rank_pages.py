"""Numbered pages of a long ranking."""

from typing import Any

from django.core.paginator import Page, Paginator


class RankPaginator(Paginator[Any]):
    """It reads from the nearer end, since the database walks past every row that it skips."""

    object_list: Any  # a queryset in an order with no ties

    def page(self, number: int | str) -> Page[Any]:
        page = super().page(number)
        above, below = page.start_index() - 1, self.count - page.end_index()
        if below < above:
            page.object_list = list(self.object_list.reverse()[below : self.count - above])[::-1]
        return page
