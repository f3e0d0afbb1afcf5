"""The points of a round, and the end of a match (section 6)."""

from typing import Final, Literal, NamedTuple, TypeAlias

from games.russian_bank.position import Position

End: TypeAlias = Literal["win", "stalemate"]

USUAL_TARGET: Final = 300
ROUND_LIMIT: Final = 100


class Outcome(NamedTuple):
    """How a match ended by the rules alone. A draw has no winner."""

    winner: int | None
    reason: Literal["target", "single", "round-limit"]


def who_went_out(position: Position) -> int | None:
    return position.turn if position.is_over and position.count(position.turn) == 0 else None


def bonus_of(position: Position) -> int:
    """Return the part of the winner's points that is for going out."""
    return 0 if who_went_out(position) is None else position.variant.going_out_bonus


def points_of(position: Position) -> tuple[int, int]:
    """Return what each seat scores, which is nothing until the round is over."""
    if not position.is_over:
        return 0, 0
    lead = position.count(1) - position.count(0)
    points = abs(lead) + bonus_of(position)
    return (points, 0) if lead > 0 or who_went_out(position) == 0 else (0, points)


def outcome(
    last_round: Position, rounds: int, scores: tuple[int, int], target: int | None
) -> Outcome | None:
    """Return how a match ends after this many rounds, or None if it goes on."""
    if target is None:
        return Outcome(who_went_out(last_round), "single")
    leader = None if scores[0] == scores[1] else int(scores[1] > scores[0])
    if max(scores) >= target:
        return Outcome(leader, "target")
    return Outcome(leader, "round-limit") if rounds >= ROUND_LIMIT else None
