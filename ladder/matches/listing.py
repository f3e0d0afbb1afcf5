"""Matches as a list shows them. They are tuples, since models would take most of a page's time."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.db.models.functions import Coalesce

from ladder.accounts.models import Player
from ladder.cards import VARIANTS
from ladder.http.page_paths import path_to
from ladder.matches.models import Matches, Seat


class Side(NamedTuple):
    player: Player  # with only its name and its kind
    version_number: int | None
    points: int


class MatchRow(NamedTuple):
    pk: int
    status: str
    reason: str
    winner: int | None
    variant: str
    moment: datetime
    first: Side
    second: Side

    @property
    def path(self) -> str:
        return path_to("match", self.pk)

    @property
    def variant_title(self) -> str:
        return VARIANTS[self.variant].title


def latest_rows(matches: Matches, count: int) -> list[MatchRow]:
    return match_rows(matches.order_by("-pk").values_list("pk", flat=True)[:count])


def match_rows(ids: Iterable[int]) -> list[MatchRow]:
    """The matches with these ids, in the same order. Ids can be found from the indexes alone."""
    ids = list(ids)
    rows = Seat.objects.filter(match__in=ids).values_list(
        *("player__name", "player__kind", "version__number", "points"),
        *("match", "match__status", "match__reason", "match__winner", "match__variant"),
        Coalesce("match__finished_at", "match__created_at"),
    )
    sides: dict[int, list[Side]] = {}
    facts = {}
    for name, kind, version, points, pk, *of_its_match in rows.order_by("number"):
        sides.setdefault(pk, []).append(Side(Player(name=name, kind=kind), version, points))
        facts[pk] = of_its_match
    return [MatchRow._make([pk, *facts[pk], *sides[pk]]) for pk in ids if pk in facts]
