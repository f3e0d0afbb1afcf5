"""The referee of a live match, cached between moves so that its record isn't replayed each time."""

import threading
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from bots.record import Record
from ladder.cards.frame_recorder import FrameRecorder
from ladder.matches import records
from ladder.matches.models import Match

CACHE_SIZE = 200

_cache: dict[Hashable, FrameRecorder] = {}
_lock = threading.Lock()


@contextmanager
def checkout(match: Match) -> Iterator[FrameRecorder]:
    """Yield a referee that is up to date with the stored record. No other thread gets it."""
    record = records.full_record(match)
    key = (match.pk, record.seed, record.variant, record.target, record.stop_calls, record.players)
    with _lock:
        cached = _cache.pop(key, None)
    referee = _caught_up(cached or FrameRecorder(record), record)
    try:
        yield referee
    finally:
        if referee.result is None:
            with _lock:
                _cache[key] = referee
                if len(_cache) > CACHE_SIZE:
                    del _cache[next(iter(_cache))]  # the least recently used


def _caught_up(referee: FrameRecorder, record: Record) -> FrameRecorder:
    stored, played = _moves(record), _moves(referee.record())
    if stored[: len(played)] != played:  # after a take-back, or a transaction that failed
        referee, played = FrameRecorder(record), []
    referee.take_frames()
    with referee.quietly():
        for move in stored[len(played) :]:
            referee.play(move)
    return referee


def _moves(record: Record) -> list[str]:
    return [move for each in record.rounds for move in each.moves]
