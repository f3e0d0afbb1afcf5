"""The standings as they are shown: each entry with its rank and its strength."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import F
from django.db.models.functions import Coalesce
from django.urls import reverse

from bots.packages import RUNTIMES
from ladder.accounts.models import Player
from ladder.ratings import strength
from ladder.ratings.models import Strength
from ladder.seasons import standings
from ladder.seasons.models import Entry, Ladder
from ladder.submissions.models import Bot

LEADERS = 5


@dataclass
class StandingsRow:
    """An entry, with columns of its player and bot.

    Columns instead of models save a quarter of the API's standings request, and 40% at 1,000 rows.
    """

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
        return reverse("entrant", args=[self.entry.ladder.slug, self.name])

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
        """A bot with just the fields for its badges, or None if it has no badge."""
        if not self.state or (self.state == Bot.State.ACTIVE and not self.is_remote):
            return None
        shown = {"is_remote": self.is_remote, "state": self.state, "seen_at": self.seen_at}
        return Bot(current_id=self.current, **shown)


def standings_rows(
    ladder: Ladder, entries: Iterable[Entry], first_rank: int | None = None
) -> list[StandingsRow]:
    """Pass `first_rank` if the entries are consecutive in the standings, to skip a query."""
    entries = list(entries)
    if first_rank:
        ranks = {entry.pk: rank for rank, entry in enumerate(entries, first_rank)}
    else:
        ranks = standings.ranks(ladder, entries)
    rows = _rows_for(entries)
    playing = {row.entry.pk: row.current for row in rows}
    strengths = strength.of_versions(ladder.season, playing)
    for row in rows:
        row.rank, row.strength = ranks.get(row.entry.pk), strengths.get(row.entry.pk)
    return rows


def leaders() -> list[tuple[Ladder, list[StandingsRow]]]:
    """The top of each default ladder, without ranks or strengths."""
    defaults = Ladder.objects.filter(owner=None).order_by("pk")
    rows = _rows_for(
        [entry for ladder in defaults for entry in standings.listed_entries(ladder)[:LEADERS]]
    )
    return [
        (ladder, [row for row in rows if row.entry.ladder_id == ladder.pk]) for ladder in defaults
    ]


def compare_leaders(rows: list[StandingsRow]) -> str:
    """Answer "is first place really better than second?", if these are the top rows."""
    if len(rows) < 2 or (rows[0].rank, rows[1].rank) != (1, 2):
        return ""
    first, second = (row.strength for row in rows[:2])
    if not (first and second):
        return ""
    names = [row.name for row in rows[:2]]
    if first.low > second.high:
        return f"{names[0]} is clearly stronger than {names[1]}: their intervals don't overlap."
    if second.low > first.high:
        return f"{names[1]} has been clearly stronger than {names[0]} over the whole season."
    return f"{names[0]} and {names[1]} are too close to call: their intervals overlap."


def _rows_for(entries: Sequence[Entry]) -> list[StandingsRow]:
    # Not a join, which the last page would pay for on every row before it.
    columns = Player.objects.filter(pk__in=[entry.player_id for entry in entries]).values(
        *("pk", "name", "kind"),
        **{column: F(f"bot__{column}") for column in ("current", "state", "seen_at")},
        is_remote=Coalesce("bot__is_remote", False),
        owner=F("bot__owner__name"),
        language=F("bot__current__language"),
    )
    players = {row.pop("pk"): row for row in columns}
    return [StandingsRow(entry, **players[entry.player_id]) for entry in entries]
