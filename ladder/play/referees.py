"""The referee of a live match, kept between moves so that a long match isn't played again."""

import threading
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from bots.record import Record
from ladder.matches import replays
from ladder.matches.models import Match
from ladder.play.narrator import Narrator

MOST_KEPT = 200

_kept: dict[Hashable, Narrator] = {}
_lock = threading.Lock()


@contextmanager
def lent(match: Match) -> Iterator[Narrator]:
    """Yield a referee that stands where the stored record does, for this block's use alone."""
    record = replays.whole_record(match)
    key = (match.pk, record.seed, record.variant, record.target, record.stop_calls, record.players)
    with _lock:
        kept = _kept.pop(key, None)
    referee = _caught_up(kept or Narrator(record), record)
    try:
        yield referee
    finally:
        if referee.result is None:
            _keep(key, referee)


def _caught_up(referee: Narrator, record: Record) -> Narrator:
    stored, played = _moves(record), _moves(referee.record())
    if stored[: len(played)] != played:  # after a take-back, or a transaction that failed
        referee, played = Narrator(record), []
    referee.take_frames()
    with referee.quietly():
        for move in stored[len(played) :]:
            referee.play(move)
    return referee


def _moves(record: Record) -> list[str]:
    return [move for each in record.rounds for move in each.moves]


def _keep(key: Hashable, referee: Narrator) -> None:
    with _lock:
        _kept[key] = referee
        if len(_kept) > MOST_KEPT:
            del _kept[next(iter(_kept))]
