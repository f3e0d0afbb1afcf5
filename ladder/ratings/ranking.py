"""The standings as they are shown: each entry with its rank and its strength."""

from collections.abc import Iterable
from dataclasses import dataclass

from ladder.ratings import strength
from ladder.ratings.models import Strength
from ladder.seasons import standings
from ladder.seasons.models import Entry, Ladder


@dataclass(frozen=True)
class Line:
    rank: int | None
    entry: Entry
    strength: Strength | None


def lines(ladder: Ladder, entries: Iterable[Entry], first_rank: int | None = None) -> list[Line]:
    """`first_rank` is for an unbroken stretch of the standings, whose ranks simply count up."""
    entries = list(entries)
    if first_rank:
        ranks = {entry.pk: rank for rank, entry in enumerate(entries, first_rank)}
    else:
        ranks = standings.ranks(ladder, entries)
    strengths = strength.of_playing_versions(ladder.season, entries)
    return [Line(ranks.get(entry.pk), entry, strengths.get(entry.pk)) for entry in entries]


def verdict(lines: list[Line]) -> str:
    """Answer "is first place really better than second?", if these are the top lines."""
    if len(lines) < 2 or (lines[0].rank, lines[1].rank) != (1, 2):
        return ""
    first, second = (line.strength for line in lines[:2])
    if not (first and second):
        return ""
    names = [line.entry.player.name for line in lines[:2]]
    if first.low > second.high:
        return f"{names[0]} is clearly stronger than {names[1]}: their intervals don't overlap."
    if second.low > first.high:
        return f"{names[1]} has been clearly stronger than {names[0]} over the whole season."
    return f"{names[0]} and {names[1]} are too close to call: their intervals overlap."
