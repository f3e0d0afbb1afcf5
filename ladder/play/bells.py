"""Telling whoever listens, in any web process, that a table or a player has news.

A bell says nothing but "look again". One thread in each process polls for all of its
listeners, so a listener holds no database connection.
"""

import asyncio
import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime

from django.db import Error, connection, transaction
from django.utils import timezone

from ladder.play.models import Bell

POLL_SECONDS = 0.025

logger = logging.getLogger(__name__)


def of_table(table_id: int) -> str:
    return f"table:{table_id}"


def of_player(player_id: int) -> str:
    """Rung for each change to a table or a challenge of theirs."""
    return f"player:{player_id}"


def ring(*topics: str) -> None:
    """Ring once the transaction commits, so that whoever looks finds the news."""

    def write() -> None:
        Bell.objects.bulk_create(
            [Bell(topic=topic, rung_at=timezone.now()) for topic in sorted(set(topics))],
            update_conflicts=True,
            update_fields=["rung_at"],
            unique_fields=["topic"],
        )

    transaction.on_commit(write, robust=True)


class Listener:
    """Make one with `listening`. It is woken once at first, so that no ring falls in a gap."""

    def __init__(self, topic: str) -> None:
        self.topic, self.is_on = topic, True
        self._heard: list[datetime | None] = []
        self._loop, self._rung = asyncio.get_running_loop(), asyncio.Event()

    async def wait(self, seconds: float) -> None:
        """Return when the bell has rung, or after so many seconds."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._rung.wait(), seconds)
        self._rung.clear()

    def hear(self, rung_at: datetime | None) -> None:
        if self._heard != [rung_at]:
            self._heard = [rung_at]
            self._wake()

    def dismiss(self) -> None:
        self.is_on = False
        self._wake()

    def _wake(self) -> None:
        with suppress(RuntimeError):  # its loop has closed
            self._loop.call_soon_threadsafe(self._rung.set)


_listeners: set[Listener] = set()
_poller: threading.Thread | None = None
_lock = threading.Lock()


def dismiss_listeners() -> None:
    """Have every stream end, as the web server stops."""
    with _lock:
        for listener in _listeners:
            listener.dismiss()


@contextmanager
def listening(topic: str) -> Iterator[Listener]:
    global _poller
    listener = Listener(topic)
    with _lock:
        _listeners.add(listener)
        if _poller is None:
            _poller = threading.Thread(target=_poll, daemon=True)
            _poller.start()
    try:
        yield listener
    finally:
        with _lock:
            _listeners.remove(listener)


def _poll() -> None:
    while present := _present():
        try:
            bells = Bell.objects.filter(topic__in={listener.topic for listener in present})
            rung = dict(bells.values_list("topic", "rung_at"))
        except Error as error:
            logger.warning("Couldn't look for news of the tables: %s", error)
            connection.close()
            time.sleep(1)
            continue
        for listener in present:
            listener.hear(rung.get(listener.topic))
        time.sleep(POLL_SECONDS)
    connection.close()


def _present() -> list[Listener]:
    """The listeners. If there are none, the poller that asks is to end."""
    global _poller
    with _lock:
        if not _listeners:
            _poller = None
        return list(_listeners)
