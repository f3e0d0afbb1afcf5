"""A list whose rows change only through actions."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

M = TypeVar("M", bound=Model)


class ActionsOnly(admin.ModelAdmin[M]):
    """A form of raw fields could break the site's rules. Actions keep them, and are logged."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def has_act_permission(self, request: HttpRequest) -> bool:
        return super().has_change_permission(request)

    def act(
        self, request: HttpRequest, rows: QuerySet[M], action: Callable[[M], Any], done: str
    ) -> None:
        chosen = list(rows)
        for row in chosen:
            action(row)
            self.log_change(request, row, done)
        self.message_user(request, f"{done}: {', '.join(map(str, chosen)) or 'none'}.")

    def confirm(
        self, request: HttpRequest, rows: QuerySet[M], label: str, warning: str
    ) -> HttpResponse | None:
        """The confirmation page for an action that can't be undone, or None once confirmed."""
        if "confirmed" in request.POST:
            return None
        question = {"title": f"{label}?", "label": label, "warning": warning, "rows": rows}
        context = {**self.admin_site.each_context(request), **question, "opts": self.opts}
        return render(request, "status/confirm.html", context)
