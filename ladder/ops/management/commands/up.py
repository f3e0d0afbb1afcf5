import os
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.checks import Tags
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connections

from ladder.health import storage
from ladder.processes import addresses, supervisor
from ladder.workers import self_check

MAX_WORKERS = 256


class Command(BaseCommand):
    help = "Prepare the database, then run the web server, the workers and the scheduler."
    requires_system_checks = [Tags.urls]  # `prepare` reports on the settings

    def add_arguments(self, parser: ArgumentParser) -> None:
        addresses.add_arguments(parser)
        parser.add_argument(
            "--workers",
            type=int,
            default=min(max(os.cpu_count() or 1, 2), 8),
            help="how many matches to play at once (default: one a core, from 2 to 8)",
        )
        parser.add_argument(
            "--live-workers", type=int, default=2, help="workers for bots' turns against people"
        )

    def handle(self, host: str, port: int, workers: int, live_workers: int, **_: Any) -> None:
        if not (0 <= workers <= MAX_WORKERS and 0 <= live_workers <= MAX_WORKERS):
            raise CommandError(f"A number of workers is from 0 to {MAX_WORKERS}.")
        addresses.listen(host, port).close()  # to fail now if the port is taken
        storage.check_writable(*([self_check.build_folder()] if workers or live_workers else []))
        call_command("prepare", verbosity=0)
        connections.close_all()
        environment = {**os.environ, "ARENA_DATA": str(settings.ARENA_DATA)}
        if host != addresses.LOOPBACK and not settings.ARENA_URL:
            environment.setdefault("ARENA_HOSTS", "*")
        self.stdout.write("\n".join(addresses.startup_messages(host, port)))
        self.stdout.flush()
        commands = [
            ["serve", "--host", host, "--port", str(port)],
            *[["work"]] * workers,
            *[["work", "--live"]] * live_workers,
            ["schedule"],
        ]
        supervisor.supervise(commands, environment)
