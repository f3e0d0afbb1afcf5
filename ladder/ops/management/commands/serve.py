import gc
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

import uvicorn
from django.core.checks import Tags
from django.core.management import BaseCommand

from ladder.play import downtime
from ladder.processes import addresses, schema, supervisor, web_server


class Command(BaseCommand):
    help = "Run the web server."
    requires_system_checks = [Tags.urls]  # which imports every view before the first request

    def add_arguments(self, parser: ArgumentParser) -> None:
        addresses.add_arguments(parser)

    def handle(self, host: str, port: int, **_: Any) -> None:
        supervisor.end_with_supervisor()
        listener = addresses.listen(host, port)
        schema.check_prepared_unless_down()
        config = uvicorn.Config(
            "ladder.asgi:application",
            lifespan="off",
            log_config=None,
            timeout_graceful_shutdown=2,
        )
        config.load()
        # Garbage collections then skip what was imported, saving a fifth of a large page's time.
        gc.freeze()
        web_server.raise_file_limit()
        downtime.start_web_heartbeat()
        with suppress(KeyboardInterrupt):
            web_server.WebServer(config, listener).run()
