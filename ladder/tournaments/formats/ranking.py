"""Standings, and the tie-breaks that order them. One who has left ranks below those who stayed."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ladder.tournaments.formats.field import Appearance, Field


@dataclass(frozen=True)
class Standing:
    seed: int
    wins: int
    draws: int
    losses: int
    score: float
    points: int
    buchholz: float
    sonneborn_berger: float
    head_to_head: float = 0
    rank: int = 0


@dataclass(frozen=True)
class TieBreak:
    name: str  # of a figure in a Standing
    title: str
    meaning: str


BUCHHOLZ = TieBreak(
    "buchholz",
    "Buchholz",
    "the sum of the opponents’ scores. A bye counts as an opponent with one’s own score.",
)
SONNEBORN_BERGER = TieBreak(
    "sonneborn_berger",
    "Sonneborn-Berger",
    "the scores of the opponents beaten, and half of those drawn with.",
)
HEAD_TO_HEAD = TieBreak(
    "head_to_head", "Head-to-head", "the score among those still level, if they have all met."
)
POINTS = TieBreak("points", "Points", "the game points scored in all matches.")


def by_score(field: Field, tie_breaks: Sequence[TieBreak]) -> list[Standing]:
    """Best first, by score and then by each tie-break. The seed settles what they don't."""
    appearances = field.appearances()
    standings = _figures(appearances)

    def merit(standing: Standing, using: Sequence[TieBreak]) -> tuple[float, ...]:
        figures = (getattr(standing, tie_break.name) for tie_break in using)
        return (standing.seed in field.present, standing.score, *figures)

    level = defaultdict(list)
    for standing in standings:
        level[merit(standing, tie_breaks[: tie_breaks.index(HEAD_TO_HEAD)])].append(standing)
    standings = [
        each for group in level.values() for each in _with_head_to_head(group, appearances)
    ]
    standings.sort(key=lambda standing: (merit(standing, tie_breaks), -standing.seed), reverse=True)
    return [replace(standing, rank=rank) for rank, standing in enumerate(standings, 1)]


def by_progress(field: Field) -> list[Standing]:
    """Best first, by how far they got in a bracket. Those who fell in one round share a rank."""
    appearances = field.appearances()

    def shortfall(standing: Standing) -> tuple[bool, bool, int]:
        lost_in = [
            appearance.round for appearance in appearances[standing.seed] if not appearance.has_won
        ]
        return (standing.seed not in field.present, bool(lost_in), -sum(lost_in))

    standings = sorted(_figures(appearances), key=shortfall)
    return [
        replace(standing, rank=1 + bisect_left(standings, shortfall(standing), key=shortfall))
        for standing in standings
    ]


def _figures(appearances: dict[int, list[Appearance]]) -> list[Standing]:
    scores = {
        seed: sum(appearance.score for appearance in own) for seed, own in appearances.items()
    }
    standings = []
    for seed, own in appearances.items():
        faced = [scores[appearance.opponent or seed] for appearance in own]
        contested = [appearance for appearance in own if appearance.opponent]
        wins = sum(appearance.has_won for appearance in contested)
        losses = sum(appearance.has_lost for appearance in contested)
        standings.append(
            Standing(
                seed,
                wins=wins,
                draws=len(contested) - wins - losses,
                losses=losses,
                score=scores[seed],
                points=sum(appearance.points for appearance in own),
                buchholz=sum(faced),
                sonneborn_berger=sum(
                    o.score * theirs for o, theirs in zip(own, faced, strict=True)
                ),
            )
        )
    return standings


def _with_head_to_head(
    group: list[Standing], appearances: dict[int, list[Appearance]]
) -> list[Standing]:
    seeds = {standing.seed for standing in group}
    among = {seed: [o for o in appearances[seed] if o.opponent in seeds] for seed in seeds}
    if any(len({o.opponent for o in own}) < len(seeds) - 1 for own in among.values()):
        return group
    return [replace(each, head_to_head=sum(o.score for o in among[each.seed])) for each in group]
