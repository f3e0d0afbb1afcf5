"""A list whose rows change only through actions."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

M = TypeVar("M", bound=Model)


class ActionsOnly(admin.ModelAdmin[M]):
    """Actions keep the site's rules, as a form of raw fields wouldn't, and are in the history."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def has_act_permission(self, request: HttpRequest) -> bool:
        return super().has_change_permission(request)

    def act(
        self, request: HttpRequest, rows: QuerySet[M], deed: Callable[[M], Any], done: str
    ) -> None:
        chosen = list(rows)
        for row in chosen:
            deed(row)
            self.log_change(request, row, done)
        self.message_user(request, f"{done}: {', '.join(map(str, chosen)) or 'none'}.")

    def ask(
        self, request: HttpRequest, rows: QuerySet[M], deed: str, warning: str
    ) -> HttpResponse | None:
        """The page that asks about what can't be undone, or None once it has been answered."""
        if "confirmed" in request.POST:
            return None
        question = {"title": f"{deed}?", "deed": deed, "warning": warning, "rows": rows}
        context = {**self.admin_site.each_context(request), **question, "opts": self.opts}
        return render(request, "status/confirm.html", context)
