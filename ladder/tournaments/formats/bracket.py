"""Knockouts: a bracket in which the best seeds meet as late as they can."""

from collections.abc import Sequence

from ladder.tournaments.formats.field import Field, Pair

_LAST_ROUNDS = ["Final", "Semi-finals", "Quarter-finals"]


def depth(size: int) -> int:
    """The rounds that it takes to halve the field down to one."""
    return (size - 1).bit_length()


def pair_round(field: Field, number: int) -> list[Pair]:
    if number == 1:
        return _neighbours([seed if seed <= field.size else None for seed in _lines(field.size)])
    return _neighbours(
        [meeting.winner for meeting in field.meetings if meeting.round == number - 1]
    )


def round_title(number: int, rounds: int) -> str:
    to_come = rounds - number
    return _LAST_ROUNDS[to_come] if to_come < 3 else f"Round of {2 ** (to_come + 1)}"


def _lines(size: int) -> list[int]:
    """The seeds from the top of a full bracket to the bottom."""
    lines = [1]
    while len(lines) < size:
        lines = [each for seed in lines for each in (seed, 2 * len(lines) + 1 - seed)]
    return lines


def _neighbours(lines: Sequence[int | None]) -> list[Pair]:
    return list(zip(lines[::2], lines[1::2], strict=True))
