"""Keeping event streams open outside Django, which would hold a thread for each."""

import asyncio
import resource
import sys
from collections.abc import Coroutine
from contextlib import aclosing
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.urls import Resolver404, resolve
from django.utils import timezone

from ladder.http.asgi_messages import Application, Message, Receive, Send, send_refusal
from ladder.realtime import event_streams
from ladder.refusals import TryLater

SPARE_FILES = 300  # descriptors that streams leave for pages and the database
OPENING_AT_ONCE = 2  # so that many viewers arriving together don't hold up a move


class StreamServer:
    """An ASGI application around Django's. The routes of streams have names that end in -events."""

    open_streams = 0  # in this process

    def __init__(self, django: Application) -> None:
        self.django = django
        self.opening = asyncio.Semaphore(OPENING_AT_ONCE)

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if not _is_for_a_stream(scope):
            await self.django(scope, receive, send)
        elif self.open_streams >= _stream_limit():
            await _refuse(send)
        else:
            StreamServer.open_streams += 1
            try:
                await _until_disconnect(receive, self._serve(scope, send))
            finally:
                StreamServer.open_streams -= 1

    async def _serve(self, scope: dict[str, Any], send: Send) -> None:
        await self.opening.acquire()
        view = asyncio.create_task(self._run_view(scope))
        view.add_done_callback(lambda _: self.opening.release())
        # Shielded, since cancelling Django would leave its thread and its connection behind.
        (*beginning, end), later = await asyncio.shield(view)
        for message in beginning:
            await send(message)
        if later and beginning[0]["status"] == 200:
            async with aclosing(later[0]) as events:
                async for event in events:
                    await send({"type": "http.response.body", "body": event, "more_body": True})
        await send(end)

    async def _run_view(
        self, scope: dict[str, Any]
    ) -> tuple[list[Message], list[event_streams.Events]]:
        """Django doesn't talk to the client itself, so a slow one can't keep it waiting."""
        request: asyncio.Queue[Message] = asyncio.Queue()
        request.put_nowait({"type": "http.request"})
        response: list[Message] = []
        later: list[event_streams.Events] = []
        event_streams.remaining_events.set(later)

        async def collect(message: Message) -> None:
            response.append(message)

        await self.django(scope, request.get, collect)
        return response, later


def file_limit() -> int:
    """How many descriptors this process may have open."""
    files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return sys.maxsize if files == resource.RLIM_INFINITY else files


def is_half_full() -> bool:
    """Counting the stream that is being opened."""
    return 2 * StreamServer.open_streams > _stream_limit()


def _stream_limit() -> int:
    return min(settings.ARENA_OPEN_STREAMS, file_limit() - SPARE_FILES)


def _is_for_a_stream(scope: dict[str, Any]) -> bool:
    if scope.get("method") != "GET" or not scope["path"].endswith("/events/"):
        return False
    try:
        route = resolve(scope["path"].removeprefix(scope.get("root_path", "")))
    except Resolver404:
        return False
    return (route.url_name or "").endswith("-events")


async def _until_disconnect(receive: Receive, work: Coroutine[None, None, None]) -> None:
    async def cancel_on_disconnect() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        working.cancel()

    async with asyncio.TaskGroup() as tasks:
        working = tasks.create_task(work)
        watching = tasks.create_task(cancel_on_disconnect())
        working.add_done_callback(lambda _: watching.cancel())


async def _refuse(send: Send) -> None:
    """Without Django, and closing the connection, since file descriptors are running out."""
    sentence = "This server has as many open streams as it allows. Poll instead."
    refusal = TryLater("too-many-streams", sentence, timezone.now() + timedelta(seconds=30))
    refusal.headers |= {"Access-Control-Allow-Origin": "*", "Connection": "close"}
    await send_refusal(send, refusal, as_json=True)
