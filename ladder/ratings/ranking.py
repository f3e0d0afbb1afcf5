"""The standings as they are shown: each entry with its rank and its strength."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import F
from django.db.models.functions import Coalesce

from bots.packages import RUNTIMES
from ladder.accounts.models import Player
from ladder.http.page_paths import path_to
from ladder.ratings import strength
from ladder.ratings.models import Strength
from ladder.seasons import standings
from ladder.seasons.models import Entry, Ladder
from ladder.submissions.models import Bot

LEADERS = 5


@dataclass
class StandingsRow:
    """An entry, with its player's columns. Their five models would take most of a page's time."""

    entry: Entry
    name: str
    kind: str
    owner: str | None
    current: int | None  # the id of the version that plays
    language: str | None
    is_remote: bool
    state: str | None
    seen_at: datetime | None
    rank: int | None = None
    strength: Strength | None = None

    @property
    def path(self) -> str:
        return path_to("entrant", self.entry.ladder.slug, self.name)

    @property
    def player(self) -> Player:
        return Player(name=self.name, kind=self.kind)

    @property
    def rating(self) -> float:
        return self.entry.rating

    @property
    def is_provisional(self) -> bool:
        return self.entry.is_provisional_for(self.current)

    @property
    def language_title(self) -> str:
        return RUNTIMES[self.language].title if self.language else ""

    @property
    def bot_to_badge(self) -> Bot | None:
        """The bot, if it is remote or isn't playing, with only what its badges take."""
        if not self.state or (self.state == Bot.State.ACTIVE and not self.is_remote):
            return None
        shown = {"is_remote": self.is_remote, "state": self.state, "seen_at": self.seen_at}
        return Bot(current_id=self.current, **shown)


def standings_rows(
    ladder: Ladder, entries: Iterable[Entry], first_rank: int | None = None
) -> list[StandingsRow]:
    """`first_rank` is for an unbroken stretch of the standings, whose ranks simply count up."""
    entries = list(entries)
    if first_rank:
        ranks = {entry.pk: rank for rank, entry in enumerate(entries, first_rank)}
    else:
        ranks = standings.ranks(ladder, entries)
    found = _named(entries)
    playing = {line.entry.pk: line.current for line in found}
    strengths = strength.of_versions(ladder.season, playing)
    for line in found:
        line.rank, line.strength = ranks.get(line.entry.pk), strengths.get(line.entry.pk)
    return found


def leaders() -> list[tuple[Ladder, list[StandingsRow]]]:
    """The top of each default ladder, without ranks or strengths."""
    defaults = Ladder.objects.filter(owner=None).order_by("pk")
    found = _named(
        [entry for ladder in defaults for entry in standings.listed_entries(ladder)[:LEADERS]]
    )
    return [
        (ladder, [line for line in found if line.entry.ladder_id == ladder.pk])
        for ladder in defaults
    ]


def compare_leaders(lines: list[StandingsRow]) -> str:
    """Answer "is first place really better than second?", if these are the top lines."""
    if len(lines) < 2 or (lines[0].rank, lines[1].rank) != (1, 2):
        return ""
    first, second = (line.strength for line in lines[:2])
    if not (first and second):
        return ""
    names = [line.name for line in lines[:2]]
    if first.low > second.high:
        return f"{names[0]} is clearly stronger than {names[1]}: their intervals don't overlap."
    if second.low > first.high:
        return f"{names[1]} has been clearly stronger than {names[0]} over the whole season."
    return f"{names[0]} and {names[1]} are too close to call: their intervals overlap."


def _named(entries: Sequence[Entry]) -> list[StandingsRow]:
    # Not joined, or the last page would first join the versions and owners of all before it.
    rows = Player.objects.filter(pk__in=[entry.player_id for entry in entries]).values(
        *("pk", "name", "kind"),
        **{column: F(f"bot__{column}") for column in ("current", "state", "seen_at")},
        is_remote=Coalesce("bot__is_remote", False),
        owner=F("bot__owner__name"),
        language=F("bot__current__language"),
    )
    players = {row.pop("pk"): row for row in rows}
    return [StandingsRow(entry, **players[entry.player_id]) for entry in entries]
