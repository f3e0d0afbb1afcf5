"""Server-sent events. A view sends the first of them, and hands the rest to `stream_server`."""

import asyncio
import logging
import math
import time
from collections.abc import AsyncGenerator, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from typing import TypeVar

import msgspec
from django.db import Error, connection
from django.http import StreamingHttpResponse

from ladder.realtime import pubsub

QUIET_SECONDS = 15
BACKGROUND_READ_SECONDS = 120  # in case a process died between its commit and its publication
KEEP_ALIVE = b"event: quiet\ndata:\n\n"  # shows that the connection is alive

T = TypeVar("T")
Events = AsyncGenerator[bytes]

remaining_events: ContextVar[list[Events]] = ContextVar("remaining_events")
logger = logging.getLogger(__name__)
_readers = ThreadPoolExecutor(4, "stream-reader")  # shared by all of this process's streams


def event_stream(first: bytes, later: Events) -> StreamingHttpResponse:
    """A response that begins with `first`. Under a WSGI server, that is all it has."""

    async def content() -> Events:
        yield first

    remaining_events.get([]).append(later)
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingHttpResponse(content(), content_type="text/event-stream", headers=headers)


def encode(items: Iterable[object]) -> bytes:
    return b"".join(b"data: %s\n\n" % msgspec.json.encode(item) for item in items) or KEEP_ALIVE


async def follow(
    topic: str, read: Callable[[], T], *, is_background: bool = False
) -> AsyncGenerator[T]:
    """Yield `read()` at once, after each publication on the topic, and at least every 15 s.

    In the background, a quiet topic is read only every few minutes, and that is yielded again.
    """
    read_at = -math.inf
    with pubsub.subscribe(topic, is_background=is_background) as subscription:
        while True:
            is_published = await subscription.wait(QUIET_SECONDS)
            if not subscription.is_open:
                return
            is_stale = time.monotonic() - read_at > BACKGROUND_READ_SECONDS
            try:
                if is_published or is_stale or not is_background:
                    latest, read_at = await in_thread(read), time.monotonic()
                yield latest
            except Error as error:
                logger.warning("A stream ends, for its reader to open again: %s", error)
                return


async def in_thread(query: Callable[[], T]) -> T:
    """Use the database from a stream, and keep no connection afterwards."""

    def run() -> T:
        try:
            return query()
        finally:
            connection.close()

    return await asyncio.get_running_loop().run_in_executor(_readers, run)
