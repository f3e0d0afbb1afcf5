"""Publish and subscribe between processes, through the database.

A publication carries no data: it only tells subscribers to look again. One thread in each web
process polls for all of its subscribers, so a subscriber holds no database connection.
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

from ladder.realtime.models import Topic

POLL_SECONDS = 0.025
BACKGROUND_POLL_SECONDS = 0.5  # every signed-in browser has such a subscription

logger = logging.getLogger(__name__)


def table_topic(table_id: int) -> str:
    return f"table:{table_id}"


def player_topic(player_id: int) -> str:
    """For each change to one of the player's tables or challenges."""
    return f"player:{player_id}"


def inbox_topic(account_id: int) -> str:
    return f"inbox:{account_id}"


def publish(*topics: str) -> None:
    """Publish once the transaction commits, so that a subscriber finds the change."""

    def write() -> None:
        Topic.objects.bulk_create(
            [Topic(name=topic, published_at=timezone.now()) for topic in sorted(set(topics))],
            update_conflicts=True,
            update_fields=["published_at"],
            unique_fields=["name"],
        )

    transaction.on_commit(write, robust=True)


class Subscription:
    """Made by `subscribe`. It wakes once at the start, so that no earlier change is missed."""

    def __init__(self, topic: str, is_background: bool) -> None:
        self.topic, self.is_background, self.is_open = topic, is_background, True
        self._last_seen: list[datetime | None] = []
        self._loop, self._woken = asyncio.get_running_loop(), asyncio.Event()

    async def wait(self, seconds: float) -> bool:
        """Return True after a publication, or False after so many seconds."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._woken.wait(), seconds)
        was_woken = self._woken.is_set()
        self._woken.clear()
        return was_woken

    def wake_if_new(self, published_at: datetime | None) -> None:
        if self._last_seen != [published_at]:
            self._last_seen = [published_at]
            self._wake()

    def close(self) -> None:
        self.is_open = False
        self._wake()

    def _wake(self) -> None:
        with suppress(RuntimeError):  # its loop has closed
            self._loop.call_soon_threadsafe(self._woken.set)


_subscriptions: set[Subscription] = set()
_poller: threading.Thread | None = None
_lock = threading.Lock()


def close_subscriptions() -> None:
    """End every stream, as the web server stops."""
    with _lock:
        for subscription in _subscriptions:
            subscription.close()


@contextmanager
def subscribe(topic: str, *, is_background: bool = False) -> Iterator[Subscription]:
    """A subscriber in the background hears up to half a second later, and costs much less."""
    global _poller
    subscription = Subscription(topic, is_background)
    with _lock:
        _subscriptions.add(subscription)
        if _poller is None:
            _poller = threading.Thread(target=_poll, daemon=True)
            _poller.start()
    try:
        yield subscription
    finally:
        with _lock:
            _subscriptions.remove(subscription)


def _poll() -> None:
    background_due = 0.0
    while current := _current_subscriptions():
        if time.monotonic() < background_due:
            current = [each for each in current if not each.is_background]
        else:
            background_due = time.monotonic() + BACKGROUND_POLL_SECONDS
        try:  # with no topics, Django makes no query
            topics = Topic.objects.filter(name__in={each.topic for each in current})
            published = dict(topics.values_list("name", "published_at"))
        except Error as error:
            logger.warning("Couldn't look for publications: %s", error)
            connection.close()
            time.sleep(1)
            continue
        for subscription in current:
            subscription.wake_if_new(published.get(subscription.topic))
        time.sleep(POLL_SECONDS)
    connection.close()


def _current_subscriptions() -> list[Subscription]:
    """If there are none, the poller must end. The next subscription starts another."""
    global _poller
    with _lock:
        if not _subscriptions:
            _poller = None
        return list(_subscriptions)
