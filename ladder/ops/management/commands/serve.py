import gc
from argparse import ArgumentParser
from contextlib import suppress
from socket import socket
from typing import Any

import uvicorn
from django.core.management import BaseCommand

from ladder.ops import addresses, migrating, supervisor
from ladder.play import bells, downtime


class Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket] | None = None) -> None:
        bells.dismiss_listeners()  # or their streams would be waited for, and then cut off
        await super().shutdown(sockets)


class Command(BaseCommand):
    help = "Run the web server."

    def add_arguments(self, parser: ArgumentParser) -> None:
        addresses.add_arguments(parser)

    def handle(self, host: str, port: int, **_: Any) -> None:
        supervisor.end_with_supervisor()
        addresses.check_free(host, port)
        migrating.check_prepared_unless_down()
        config = uvicorn.Config(
            "ladder.asgi:application",
            host=host,
            port=port,
            lifespan="off",
            log_config=None,
            timeout_graceful_shutdown=2,
        )
        config.load()
        gc.freeze()  # or a full collection, every few requests, walks all that was imported
        gc.set_threshold(20_000)  # a page makes thousands of objects, and then drops them all
        with suppress(KeyboardInterrupt), downtime.serving():
            Server(config).run()
