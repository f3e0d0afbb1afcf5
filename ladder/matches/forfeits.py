"""Where in a match a bot forfeited, and what it printed there."""

from dataclasses import dataclass

from bots.record import Record
from bots.referee import Referee
from ladder.matches import logs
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


def forfeit_in(match: Match, record: Record, user: object) -> Forfeit | None:
    """The match's forfeit, if it has one, with as much as `user` may read of it."""
    seat = next((seat for seat in match.seats.all() if seat.forfeited), None)
    if seat is None or not record.rounds:
        return None
    decision = Referee.resume(record).decisions[seat.number]
    may_read = logs.may_read(seat, user)
    lines = logs.load(seat).printed_at(decision)[-LAST_LINES:] if may_read else []
    moves = len(record.rounds[-1].moves)
    return Forfeit(seat, decision, len(record.rounds), moves, may_read, "\n".join(lines))
