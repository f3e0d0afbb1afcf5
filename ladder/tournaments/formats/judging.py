"""Deciding a pairing's result, from its matches and from who is still present."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from ladder.tournaments.formats.field import Pair, Result

EXTRA_MATCHES = 1  # for a knockout tie that is level


class DecidedBy(StrEnum):
    PLAY = "play"
    BYE = "bye"
    WALKOVER = "walkover"
    POINTS = "points"
    SEED = "seed"
    VOID = "void"


@dataclass(frozen=True)
class PairingState:
    """A pairing and the matches played for it so far."""

    pair: Pair
    present: tuple[bool, bool]
    played: Sequence[Result] = ()
    is_abandoned: bool = False  # its last match was aborted, and won't be replayed

    @property
    def total(self) -> Result:
        scores = [sum(result.scores[side] for result in self.played) for side in (0, 1)]
        points = [sum(result.points[side] for result in self.played) for side in (0, 1)]
        return Result((scores[0], scores[1]), (points[0], points[1]))

    @property
    def won_by(self) -> DecidedBy:
        """If someone didn't come to the last match, the pairing wasn't won by play."""
        is_walkover = self.played and self.played[-1].decided_by == DecidedBy.WALKOVER
        return DecidedBy.WALKOVER if is_walkover else DecidedBy.PLAY


def judge_match(tie: PairingState, bye_score: float) -> Result | None:
    """For a format ranked by score: one match, which may be drawn. None until it is played."""
    if tie.played:
        return replace(tie.total, winner=_ahead(tie.total.scores), decided_by=tie.won_by)
    if all(tie.present):
        return Result(decided_by=DecidedBy.VOID) if tie.is_abandoned else None
    result = _unopposed(tie)
    score = bye_score if None in tie.pair else 1
    if not score:
        return Result(decided_by=DecidedBy.BYE)
    return replace(result, scores=(score * tie.present[0], score * tie.present[1]))


def judge_tie(tie: PairingState, best_of: int) -> Result | None:
    """For a bracket: someone goes through, if anyone is left. None while it needs a match."""
    total, to_play = tie.total, max(0, best_of - len(tie.played))
    is_won = abs(total.scores[0] - total.scores[1]) > to_play
    if not is_won and not all(tie.present):
        return _unopposed(tie)
    if not (is_won or tie.is_abandoned or len(tie.played) >= best_of + EXTRA_MATCHES):
        return None
    for decided_by, figures in [(tie.won_by, total.scores), (DecidedBy.POINTS, total.points)]:
        if (winner := _ahead(figures)) is not None:
            return replace(total, winner=winner, decided_by=decided_by)
    better_seed = tie.pair.index(min(filter(None, tie.pair)))
    return replace(total, winner=better_seed, decided_by=DecidedBy.SEED)


def _unopposed(tie: PairingState) -> Result:
    if not any(tie.present):
        return replace(tie.total, decided_by=DecidedBy.VOID)
    decided_by = DecidedBy.BYE if None in tie.pair else DecidedBy.WALKOVER
    return replace(tie.total, winner=tie.present.index(True), decided_by=decided_by)


def _ahead(figures: tuple[float, float]) -> int | None:
    return None if figures[0] == figures[1] else int(figures[1] > figures[0])
