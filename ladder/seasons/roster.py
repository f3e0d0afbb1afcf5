"""A ladder by person, for its owner: who is in the class, and how far each has got."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum

from django.db.models import OuterRef, Q, QuerySet, Subquery

from ladder.accounts.models import Account, Introduction
from ladder.seasons import standings
from ladder.seasons.models import Admits, Entry, Ladder
from ladder.submissions.models import Bot, Version


class Status(StrEnum):
    """Of a person's entrant, from the best to the worst."""

    READY = "ready"
    NEWEST_FAILED = "newest version failed"
    PAUSED = "paused"
    BENCHED = "benched"
    CHECKING = "checking"
    FAILED = "failed its trial"
    NOT_JOINED = "hasn't joined"
    NO_BOT = "no bot"


@dataclass(frozen=True)
class Member:
    """A person, with the best of their entrants."""

    account: Account
    status: Status
    bot: Bot | None = None
    entry: Entry | None = None
    first_ready_at: datetime | None = None
    real_name: str = ""
    rank: int | None = None

    @property
    def version(self) -> Version | None:
        return self.bot.current if self.bot else None

    @property
    def rating(self) -> float | None:
        """None before a match, since 1500 would look like an average result."""
        return self.entry.rating if self.entry and self.entry.matches else None


def accounts(ladder: Ladder) -> QuerySet[Account]:
    """Those who are invited or have an entrant on it, except its owner."""
    entries = ladder.entries.filter(has_left=False)
    return Account.objects.filter(
        Q(pk__in=ladder.invited.all())
        | Q(pk__in=entries.values("player"))
        | Q(pk__in=entries.values("player__bot__owner")),
        is_active=True,
    ).exclude(pk=ladder.owner_id or 0)


def members(ladder: Ladder) -> list[Member]:
    """Sorted by name. Ranks count people, so they leave out house bots and second entrants."""
    people = accounts(ladder)
    introduced = Introduction.objects.filter(to=ladder.owner)
    real_names = dict(introduced.values_list("account", "real_name"))
    on_it = standings.with_players(ladder.entries.filter(has_left=False))
    entries = {entry.player_id: entry for entry in on_it}
    bots = defaultdict(list)
    for bot in _bots_of(people) if ladder.admits != Admits.PEOPLE else []:
        bots[bot.owner_id].append(_with_bot(bot, entries.get(bot.pk)))
    found = [
        min([*bots[each.pk], _in_person(ladder, each, entries.get(each.pk))], key=_best_first)
        for each in people
    ]
    found.sort(key=_best_first)
    named = [
        replace(
            member,
            real_name=real_names.get(member.account.pk, ""),
            rank=None if member.rating is None else rank,
        )
        for rank, member in enumerate(found, 1)
    ]
    return sorted(named, key=lambda member: (member.real_name or member.account.name).casefold())


def _bots_of(people: QuerySet[Account]) -> QuerySet[Bot]:
    newest = Version.objects.filter(bot=OuterRef("pk")).order_by("-number")
    bots = Bot.objects.filter(owner__in=people).exclude(state=Bot.State.RETIRED)
    return (
        bots.select_related("owner", "current")
        .defer("current__log", "current__error")
        .annotate(
            newest_status=Subquery(newest.values("status")[:1]),
            first_ready_at=Subquery(
                newest.filter(status=Version.Status.READY).reverse().values("created_at")[:1]
            ),
        )
        .order_by("-pk")
    )


def _with_bot(bot: Bot, entry: Entry | None) -> Member:
    assert bot.owner
    status = _status_of(bot) if entry else Status.NOT_JOINED
    return Member(bot.owner, status, bot, entry, vars(bot)["first_ready_at"])


def _status_of(bot: Bot) -> Status:
    has_failed = vars(bot)["newest_status"] == Version.Status.FAILED
    if not (bot.current or bot.is_remote):
        return Status.FAILED if has_failed else Status.CHECKING
    if bot.state != Bot.State.ACTIVE:
        return Status(bot.state)
    return Status.NEWEST_FAILED if has_failed else Status.READY


def _in_person(ladder: Ladder, account: Account, entry: Entry | None) -> Member:
    if entry:
        return Member(account, Status.READY, entry=entry)
    return Member(account, Status.NO_BOT if ladder.admits == Admits.BOTS else Status.NOT_JOINED)


def _best_first(member: Member) -> tuple[bool, float, int]:
    return member.rating is None, -(member.rating or 0), list(Status).index(member.status)
