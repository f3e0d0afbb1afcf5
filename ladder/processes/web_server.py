"""uvicorn, kept within the process's limit on open files."""

import asyncio
import logging
import resource
import socket
from contextlib import suppress
from functools import partial
from typing import Any, NoReturn

import uvicorn
from django.conf import settings

from ladder.realtime import pubsub
from ladder.realtime.stream_server import SPARE_FILES, file_limit

PAUSE_SECONDS = 0.05

logger = logging.getLogger(__name__)


class WebServer(uvicorn.Server):
    """It accepts connections itself, as asyncio would leave no descriptor for the database."""

    def __init__(self, config: uvicorn.Config, listener: socket.socket) -> None:
        super().__init__(config)
        self.listener = listener

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets=[])
        self.accepting = asyncio.create_task(self._accept())

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.accepting.cancel()
        pubsub.close_subscriptions()  # or their streams would be waited for, and then cut off
        await super().shutdown([self.listener])

    async def _accept(self) -> NoReturn:
        """While there are too many connections, new ones wait in the kernel's backlog."""
        loop, state = asyncio.get_running_loop(), self.server_state
        http: Any = self.config.http_protocol_class
        protocol = partial(http, config=self.config, server_state=state, app_state={})
        self.listener.setblocking(False)
        self.listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        while True:
            while len(state.connections) >= file_limit() - SPARE_FILES * 2 // 3:
                await asyncio.sleep(PAUSE_SECONDS)
            try:
                connection, _ = await loop.sock_accept(self.listener)
                await loop.connect_accepted_socket(protocol, connection)
            except OSError as error:
                logger.warning("Couldn't accept a connection: %s", error)
                await asyncio.sleep(PAUSE_SECONDS)


def raise_file_limit() -> None:
    """A process usually starts with 1,024 descriptors, and may ask for more."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = settings.ARENA_OPEN_STREAMS + 1024
    if most != resource.RLIM_INFINITY:
        wanted = min(wanted, most)
    if file_limit() < wanted:
        with suppress(ValueError, OSError):  # macOS has a lower limit than it reports
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
