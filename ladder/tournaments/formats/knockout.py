"""Knockouts: a bracket in which the best seeds meet as late as they can."""

from collections.abc import Sequence

from ladder.tournaments.formats import judging, ranking
from ladder.tournaments.formats.base import Format
from ladder.tournaments.formats.field import Field, Pair, Result

_LAST_ROUNDS = ["Final", "Semi-finals", "Quarter-finals"]


class Knockout(Format):
    slug, title = "knockout", "Knockout"
    rules_template = "tournaments/formats/knockout.html"
    has_bracket = takes_best_of = True

    def count_rounds(self, size: int, asked: int | None = None) -> int:
        return bracket_depth(size)

    def pair_round(self, field: Field, number: int) -> list[Pair]:
        if number == 1:
            seeds = _bracket_order(field.size)
            return _pair_neighbours([seed if seed <= field.size else None for seed in seeds])
        return _pair_neighbours([m.winner for m in field.meetings if m.round == number - 1])

    def round_title(self, number: int, rounds: int) -> str:
        to_come = rounds - number
        return _LAST_ROUNDS[to_come] if to_come < 3 else f"Round of {2 ** (to_come + 1)}"

    def judge(self, tie: judging.PairingState, best_of: int) -> Result | None:
        return judging.judge_tie(tie, best_of)

    def rank(self, field: Field) -> list[ranking.Standing]:
        return ranking.by_progress(field)

    def winner(self, field: Field) -> int | None:
        best = field.meetings[-1].winner
        return best if best in field.present else None


def bracket_depth(size: int) -> int:
    """The rounds that it takes to halve the field down to one."""
    return (size - 1).bit_length()


def _bracket_order(size: int) -> list[int]:
    """The seeds from the top of a full bracket to the bottom."""
    seeds = [1]
    while len(seeds) < size:
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) + 1 - seed)]
    return seeds


def _pair_neighbours(seeds: Sequence[int | None]) -> list[Pair]:
    return list(zip(seeds[::2], seeds[1::2], strict=True))
