"""What an operator can look up, and do to it."""

from collections.abc import Callable

from axes.models import AccessAttempt
from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse

from ladder.accounts.models import Account, Player
from ladder.administration import moderation
from ladder.administration.account_deletion import delete_account
from ladder.ops.admin.actions_only import ActionsOnly, M
from ladder.play import guests
from ladder.ratings.corrections import void_matches_of
from ladder.seasons.models import Ladder
from ladder.submissions.models import Bot
from ladder.tournaments.models import Tournament

VOID_WARNING = (
    "Every rated match that these played in an open season stops counting. "
    "Correcting rows in the ledger give both sides their points back."
)
ERASE_WARNING = (
    "Their names, addresses and tokens go, and their bots’ names, source and logs. Matches stay."
)
CANCEL_WARNING = "No more of their matches are played, and they have no winner."


class Players(ActionsOnly[M]):
    def void(
        self, request: HttpRequest, rows: QuerySet[M], void_one: Callable[[M], int]
    ) -> HttpResponse | None:
        if page := self.confirm(request, rows, "Void their matches", VOID_WARNING):
            return page
        for row in list(rows):
            done = f"Matches voided: {void_one(row)}"
            self.log_change(request, row, done)
            self.message_user(request, f"{row}. {done}.")
        return None


@admin.register(Account)
class Accounts(Players[Account]):
    list_display = ["name", "email", "is_active", "is_staff", "created_at"]
    fields = [
        *("name", "email", "email_confirmed_at", "pending_email"),
        *("is_active", "is_staff", "created_at", "last_login"),
    ]
    list_filter = ["is_active", "is_staff"]
    search_fields = ["name", "email"]
    actions = ["ban", "lift_ban", "void_matches", "erase"]

    @admin.action(description="Ban, and take their bots out of play", permissions=["act"])
    def ban(self, request: HttpRequest, accounts: QuerySet[Account]) -> None:
        self.act(request, self._others(request, accounts, "ban"), moderation.ban, "Banned")

    @admin.action(description="Lift the ban", permissions=["act"])
    def lift_ban(self, request: HttpRequest, accounts: QuerySet[Account]) -> None:
        self.act(request, accounts, moderation.lift_ban, "Ban lifted")

    @admin.action(description="Void their own and their bots' rated matches", permissions=["act"])
    def void_matches(self, request: HttpRequest, rows: QuerySet[Account]) -> HttpResponse | None:
        return self.void(request, rows, moderation.void_account)

    @admin.action(description="Erase, as its owner could", permissions=["act"])
    def erase(self, request: HttpRequest, accounts: QuerySet[Account]) -> HttpResponse | None:
        accounts = self._others(request, accounts, "erase")
        if page := self.confirm(request, accounts, "Erase these accounts", ERASE_WARNING):
            return page
        self.act(request, accounts, delete_account, "Erased")
        return None

    def _others(
        self, request: HttpRequest, accounts: QuerySet[Account], verb: str
    ) -> QuerySet[Account]:
        own_name = request.user.get_username()
        if accounts.filter(name=own_name).exists():
            self.message_user(request, f"You can't {verb} yourself.", messages.WARNING)
        return accounts.exclude(name=own_name)


@admin.register(Player)
class NamedGuests(ActionsOnly[Player]):
    """A guest's name is public, and there is no account to ban."""

    list_display = ["name", "guest_name", "created_at"]
    fields = ["name", "guest_name", "created_at"]
    search_fields = ["name", "guest_name"]
    actions = ["clear_name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return super().get_queryset(request).exclude(guest_name="")

    @admin.action(description="Clear the name that they chose", permissions=["act"])
    def clear_name(self, request: HttpRequest, rows: QuerySet[Player]) -> None:
        self.act(request, rows, lambda guest: guests.rename_guest(guest, ""), "Name cleared")


@admin.register(Bot)
class Bots(Players[Bot]):
    list_display = ["name", "owner", "state", "bench_reason", "created_at"]
    fields = ["name", "owner", "description", "state", "is_barred", "bench_reason", "created_at"]
    list_filter = ["state", "is_barred"]
    list_select_related = ["owner"]
    search_fields = ["name", "owner__name"]
    actions = ["bench", "resume", "void_matches"]

    @admin.action(description="Bench, until an operator resumes them", permissions=["act"])
    def bench(self, request: HttpRequest, bots: QuerySet[Bot]) -> None:
        self.act(request, bots, moderation.bench, "Benched")

    @admin.action(description="Take off the bench", permissions=["act"])
    def resume(self, request: HttpRequest, bots: QuerySet[Bot]) -> None:
        benched = bots.filter(Q(state=Bot.State.BENCHED) | Q(is_barred=True))
        self.act(request, benched, moderation.resume, "Resumed")

    @admin.action(description="Void their rated matches", permissions=["act"])
    def void_matches(self, request: HttpRequest, bots: QuerySet[Bot]) -> HttpResponse | None:
        return self.void(request, bots, void_matches_of)


@admin.register(Ladder)
class Ladders(ActionsOnly[Ladder]):
    list_display = ["name", "slug", "owner", "variant", "paused", "created_at"]
    fields = ["name", "slug", "owner", "description", "variant", "rules", "paused", "created_at"]
    list_filter = ["paused", "variant"]
    list_select_related = ["owner"]
    search_fields = ["name", "slug", "owner__name"]
    actions = ["pause", "resume"]

    @admin.action(description="Pause, until an operator resumes them", permissions=["act"])
    def pause(self, request: HttpRequest, ladders: QuerySet[Ladder]) -> None:
        self.act(request, ladders, lambda ladder: moderation.pause(ladder, True), "Paused")

    @admin.action(description="Resume", permissions=["act"])
    def resume(self, request: HttpRequest, ladders: QuerySet[Ladder]) -> None:
        if closed := ", ".join(map(str, ladders.filter(owner__is_active=False))):
            warning = f"These stay paused, as their owners' accounts are closed: {closed}."
            self.message_user(request, warning, messages.WARNING)
        ladders = ladders.exclude(owner__is_active=False)
        self.act(request, ladders, lambda ladder: moderation.pause(ladder, False), "Resumed")


@admin.register(Tournament)
class Tournaments(ActionsOnly[Tournament]):
    list_display = ["name", "organiser", "format", "phase", "starts_at"]
    fields = ["name", "organiser", "description", "format", "phase", "starts_at", "remark"]
    list_filter = ["phase"]
    list_select_related = ["organiser"]
    search_fields = ["name", "organiser__name"]
    actions = ["cancel"]

    @admin.action(description="Cancel", permissions=["act"])
    def cancel(self, request: HttpRequest, rows: QuerySet[Tournament]) -> HttpResponse | None:
        rows = rows.filter(pk__in=Tournament.objects.unfinished())
        if page := self.confirm(request, rows, "Cancel these tournaments", CANCEL_WARNING):
            return page
        self.act(request, rows, moderation.cancel, "Cancelled")
        return None


@admin.register(AccessAttempt)
class WrongPasswords(ActionsOnly[AccessAttempt]):
    list_display = ["username", "ip_address", "failures_since_start", "attempt_time"]
    fields = ["username", "ip_address", "user_agent", "failures_since_start", "attempt_time"]
    search_fields = ["username", "ip_address"]
    actions = ["unlock"]

    @admin.action(description="Let them try again now", permissions=["act"])
    def unlock(self, request: HttpRequest, attempts: QuerySet[AccessAttempt]) -> None:
        names = sorted({attempt.username or "" for attempt in attempts})
        attempts.delete()
        self.message_user(request, f"Unlocked: {', '.join(names)}.")
