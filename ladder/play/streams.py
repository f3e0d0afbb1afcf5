"""Server-sent events that follow a bell."""

import logging
from collections.abc import AsyncIterator, Callable, Sequence
from datetime import timedelta

import msgspec
from asgiref.sync import sync_to_async
from django.conf import settings
from django.db import Error, connection
from django.http import StreamingHttpResponse
from django.utils import timezone

from ladder.play import bells
from ladder.refusals import TryLater

QUIET_SECONDS = 15

News = Callable[[], Sequence[object]]
logger = logging.getLogger(__name__)


def event_stream(topic: str, news: News) -> StreamingHttpResponse:
    """Send what `news` returns, as JSON events: at once, and whenever the topic's bell rings.

    It is also called when there may be nothing new, so it must remember what it has told.
    """
    if bells.listeners() >= settings.ARENA_OPEN_STREAMS:
        sentence = "This server has as many open streams as it allows. Poll instead."
        raise TryLater("too-many-streams", sentence, timezone.now() + timedelta(seconds=30))
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    events = _events(topic, news)
    return StreamingHttpResponse(events, content_type="text/event-stream", headers=headers)


async def _events(topic: str, news: News) -> AsyncIterator[bytes]:
    with bells.listening(topic) as bell:
        while bell.is_on and (events := await sync_to_async(_read)(news)) is not None:
            yield events or b"event: quiet\ndata:\n\n"  # which shows that the line is alive
            await bell.wait(QUIET_SECONDS)


def _read(news: News) -> bytes | None:
    try:
        return b"".join(b"data: %s\n\n" % msgspec.json.encode(item) for item in news())
    except Error as error:
        logger.warning("A stream ends, for its reader to open again: %s", error)
        return None
    finally:
        connection.close()  # or the stream would hold it for life
