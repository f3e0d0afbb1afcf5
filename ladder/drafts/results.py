"""What a run that has ended shows its author."""

from dataclasses import dataclass
from typing import NamedTuple

import msgspec

from bots.forfeits import about_uncalled_run
from bots.log import Log
from bots.record import Record, unpack
from bots.referee import Referee
from ladder.drafts.error_lines import line_named_in, line_of_error
from ladder.drafts.models import Run
from ladder.replays import viewer_data


class OutputLine(NamedTuple):
    text: str
    line: int | None  # the line of the draft that it names


@dataclass(frozen=True)
class RunResult:
    """`record` and `round` are None if no round was played. `printed` is by the move's number."""

    record: Record | None
    round: viewer_data.RoundData | None
    printed: dict[int, list[OutputLine]]
    dropped_bytes: int
    has_failed: bool
    advice: str
    error_output: list[OutputLine]
    error_line: int | None

    @property
    def points(self) -> int:
        """What the round's winner scored."""
        return max(self.record.rounds[0].points) if self.record else 0


def result_of(run: Run) -> RunResult:
    """This is slow, since it searches for the round's turning points. It makes no query."""
    log = msgspec.convert(run.log, Log)
    record, round_data, has_failed, decision = None, None, True, 0
    if run.packed_record:
        record = unpack(bytes(run.packed_record))
        assert record.result
        round_data = viewer_data.round_data(record, 1, {run.seat: log}, review=True)
        has_failed = record.result.reason == "forfeit" and record.result.winner != run.seat
        decision = Referee.resume(record).decisions[run.seat]
    detail = record.result.detail if record and record.result else None
    last_words = log.printed_at(decision) if has_failed else []

    def with_lines(texts: list[str]) -> list[OutputLine]:
        return [OutputLine(text, line_named_in(text, run.language)) for text in texts]

    notes = round_data["notes"] if round_data else {}
    return RunResult(
        record=record,
        round=round_data,
        printed={move: with_lines(texts) for move, texts in notes.items()},
        dropped_bytes=log.dropped,
        has_failed=has_failed,
        advice=about_uncalled_run(run.code, detail or "", decision),
        error_output=with_lines(last_words),
        error_line=line_of_error(last_words, run.language),
    )
