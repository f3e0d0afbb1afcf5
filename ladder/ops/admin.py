"""The Django admin: lists to look things up in, and an operator's few actions."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.contrib import admin, messages
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from ladder.accounts.models import Account
from ladder.ops import moderation
from ladder.ratings.corrections import void_matches_of
from ladder.seasons.models import Ladder
from ladder.submissions import lifecycle
from ladder.submissions.models import Bot

M = TypeVar("M", bound=Model)

admin.site.site_header = admin.site.site_title = "Crapette Arena"
admin.site.index_title = "Operating the site"
admin.site.disable_action("delete_selected")


class ActionsOnly(admin.ModelAdmin[M]):
    """Rows change only through actions, which keep the site's rules and are in the history."""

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

    def void(
        self, request: HttpRequest, rows: QuerySet[M], deed: Callable[[M], int]
    ) -> HttpResponse | None:
        """Ask first, since it can't be undone."""
        if "confirmed" not in request.POST:
            context = {"title": "Void their matches?", "rows": rows, "opts": self.opts}
            return render(
                request, "status/void.html", self.admin_site.each_context(request) | context
            )
        for row in list(rows):
            done = f"Matches voided: {deed(row)}"
            self.log_change(request, row, done)
            self.message_user(request, f"{row}. {done}.")
        return None


@admin.register(Account)
class Accounts(ActionsOnly[Account]):
    list_display = ["name", "email", "is_active", "is_staff", "created_at"]
    fields = ["name", "email", "is_active", "is_staff", "created_at", "last_login"]
    list_filter = ["is_active", "is_staff"]
    search_fields = ["name", "email"]
    actions = ["ban", "lift_ban", "void_matches"]

    @admin.action(description="Ban, and take their bots out of play", permissions=["act"])
    def ban(self, request: HttpRequest, accounts: QuerySet[Account]) -> None:
        own_name = request.user.get_username()
        if accounts.filter(name=own_name).exists():
            self.message_user(request, "You can't ban yourself.", messages.WARNING)
        self.act(request, accounts.exclude(name=own_name), moderation.ban, "Banned")

    @admin.action(description="Lift the ban", permissions=["act"])
    def lift_ban(self, request: HttpRequest, accounts: QuerySet[Account]) -> None:
        self.act(request, accounts, moderation.lift_ban, "Ban lifted")

    @admin.action(description="Void their own and their bots' rated matches", permissions=["act"])
    def void_matches(self, request: HttpRequest, rows: QuerySet[Account]) -> HttpResponse | None:
        return self.void(request, rows, moderation.void_account)


@admin.register(Bot)
class Bots(ActionsOnly[Bot]):
    list_display = ["name", "owner", "state", "bench_reason", "created_at"]
    fields = ["name", "owner", "description", "state", "bench_reason", "created_at"]
    list_filter = ["state"]
    list_select_related = ["owner"]
    search_fields = ["name", "owner__name"]
    actions = ["bench", "resume", "void_matches"]

    @admin.action(description="Bench", permissions=["act"])
    def bench(self, request: HttpRequest, bots: QuerySet[Bot]) -> None:
        self.act(request, bots, moderation.bench, "Benched")

    @admin.action(description="Take off the bench", permissions=["act"])
    def resume(self, request: HttpRequest, bots: QuerySet[Bot]) -> None:
        benched = bots.filter(state=Bot.State.BENCHED)
        self.act(request, benched, lambda bot: lifecycle.set_state(bot, "active"), "Resumed")

    @admin.action(description="Void their rated matches", permissions=["act"])
    def void_matches(self, request: HttpRequest, bots: QuerySet[Bot]) -> HttpResponse | None:
        return self.void(request, bots, void_matches_of)


@admin.register(Ladder)
class Ladders(ActionsOnly[Ladder]):
    list_display = ["name", "slug", "owner", "variant", "paused", "created_at"]
    fields = ["name", "slug", "owner", "description", "variant", "paused", "created_at"]
    list_filter = ["paused", "variant"]
    list_select_related = ["owner"]
    search_fields = ["name", "slug", "owner__name"]
    actions = ["pause", "resume"]

    @admin.action(description="Pause", permissions=["act"])
    def pause(self, request: HttpRequest, ladders: QuerySet[Ladder]) -> None:
        self.act(request, ladders, lambda ladder: moderation.pause(ladder, True), "Paused")

    @admin.action(description="Resume", permissions=["act"])
    def resume(self, request: HttpRequest, ladders: QuerySet[Ladder]) -> None:
        self.act(request, ladders, lambda ladder: moderation.pause(ladder, False), "Resumed")
