"""The formats, as pure functions: who meets whom, who wins a pairing, and who ranks where."""

from collections.abc import Callable
from dataclasses import dataclass

from ladder.tournaments.formats import berger, bracket, judging, ranking, swiss
from ladder.tournaments.formats.field import Field, Pair, Result
from ladder.tournaments.formats.ranking import BUCHHOLZ, HEAD_TO_HEAD, POINTS, SONNEBORN_BERGER

MIN_ENTRANTS = 2
MAX_ENTRANTS = 512
MAX_ROUND_ROBIN_ENTRANTS = 70


@dataclass(frozen=True)
class Format:
    title: str
    pair_round: Callable[[Field, int], list[Pair]]
    cycles: int = 0  # how often each meets each, in a round robin
    is_knockout: bool = False

    @property
    def is_swiss(self) -> bool:
        return not (self.cycles or self.is_knockout)

    @property
    def max_entrants(self) -> int:
        return MAX_ROUND_ROBIN_ENTRANTS if self.cycles else MAX_ENTRANTS

    @property
    def tie_breaks(self) -> list[ranking.TieBreak]:
        """Buchholz can't part two who have met the same opponents, so a round robin has none."""
        usual = [] if self.is_knockout else [SONNEBORN_BERGER, HEAD_TO_HEAD, POINTS]
        return [BUCHHOLZ, *usual] if self.is_swiss else usual

    def count_rounds(self, size: int, asked: int | None = None) -> int:
        """Only a Swiss can be asked for a number, and it has no more than a round robin would."""
        if self.is_swiss and asked:
            return min(asked, berger.cycle_length(size))
        return self.cycles * berger.cycle_length(size) or bracket.depth(size)

    def judge(self, tie: judging.Tie, best_of: int) -> Result | None:
        if self.is_knockout:
            return judging.judge_tie(tie, best_of)
        return judging.judge_match(tie, bye_score=1 if self.is_swiss else 0)

    def rank(self, field: Field) -> list[ranking.Standing]:
        if self.is_knockout:
            return ranking.by_progress(field)
        return ranking.by_score(field, self.tie_breaks)

    def winner(self, field: Field) -> int | None:
        """Once the last round is over. There is none if everyone who could have won has left."""
        best = field.meetings[-1].winner if self.is_knockout else self.rank(field)[0].seed
        return best if best in field.present else None


FORMATS = {
    "swiss": Format("Swiss", swiss.pair_round),
    "knockout": Format("Knockout", bracket.pair_round, is_knockout=True),
    "round-robin": Format("Round robin", berger.pair_round, cycles=1),
    "double-round-robin": Format("Double round robin", berger.pair_round, cycles=2),
}
