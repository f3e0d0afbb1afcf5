"""The crosstable: a column for each opponent in a round robin, and for each round in a Swiss."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from ladder.tournaments.models import Pairing
from ladder.tournaments.results import Line, Results
from ladder.web.tournaments.boards import as_fraction, note_on

_TONES = {1: "won", 0.5: "drawn", 0: "lost"}


@dataclass(frozen=True)
class Mark:
    """One pairing, from the side of the row's entrant."""

    text: str
    tone: str
    opponent_rank: int | None
    label: str
    url: str


@dataclass(frozen=True)
class Row:
    line: Line
    score: str
    cells: list[list[Mark]]
    tie_breaks: list[str]


class Crosstable:
    def __init__(self, results: Results, lines: Iterable[Line]) -> None:
        self._results, self._system = results, results.tournament.system
        self._ranks = {line.entrant.seed: line.standing.rank for line in results.lines}
        width = len(results.lines) if self._system.cycles else results.tournament.rounds
        self.columns = range(1, width + 1)
        self._pairings: dict[int | None, list[Pairing]] = defaultdict(list)
        for pairing in results.pairings:
            if pairing.stage not in (Pairing.Stage.SCHEDULED, Pairing.Stage.CANCELLED):
                for seed in pairing.pair:
                    self._pairings[seed].append(pairing)
        self.rows = [self._row(line) for line in lines]

    def _row(self, line: Line) -> Row:
        marks = defaultdict(list)
        for pairing in self._pairings[line.entrant.seed]:
            mark = self._mark(pairing, pairing.pair.index(line.entrant.seed))
            marks[mark.opponent_rank if self._system.cycles else pairing.round].append(mark)
        return Row(
            line,
            as_fraction(line.standing.score),
            [marks[column] for column in self.columns],
            [as_fraction(getattr(line.standing, each.name)) for each in self._system.tie_breaks],
        )

    def _mark(self, pairing: Pairing, side: int) -> Mark:
        score, opponent = pairing.result.scores[side], self._results.sides(pairing)[1 - side]
        text, tone = (as_fraction(score), _TONES[score]) if pairing.is_decided else ("…", "open")
        against = f" against {opponent}" if opponent else ""
        points = pairing.result.points
        outcome = note_on(pairing) or f"{tone}, {points[side]} to {points[1 - side]}"
        return Mark(
            text,
            tone,
            self._ranks.get(pairing.pair[1 - side]),
            f"Round {pairing.round}{against}: {outcome}",
            pairing.get_absolute_url(),
        )
