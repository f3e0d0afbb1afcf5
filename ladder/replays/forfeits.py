"""Where in a match a bot forfeited, and what it printed there."""

from collections.abc import Mapping
from dataclasses import dataclass

from bots.log import Log
from bots.record import Record
from bots.referee import Referee
from ladder.matches.models import Match, Seat

LAST_LINES = 30


@dataclass(frozen=True)
class Forfeit:
    seat: Seat
    decision: int
    round: int
    move: int
    may_read: bool
    last_words: str


def forfeit_in(match: Match, record: Record, logs: Mapping[Seat, Log]) -> Forfeit | None:
    """The match's forfeit, if it has one, given the logs that the visitor may read."""
    seat = next((seat for seat in match.seats.all() if seat.forfeited), None)
    if seat is None or not record.rounds or match.is_no_show:
        return None
    decision = Referee.resume(record).decisions[seat.number]
    lines = logs.get(seat, Log()).printed_at(decision)[-LAST_LINES:]
    moves = len(record.rounds[-1].moves)
    return Forfeit(seat, decision, len(record.rounds), moves, seat in logs, "\n".join(lines))
