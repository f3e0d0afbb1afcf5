from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from ladder.backups.restore import restore
from ladder.processes import schema
from ladder.realtime import heartbeats
from ladder.workers.models import Worker


class Command(BaseCommand):
    help = "Fill this site's database, embedded or PostgreSQL, from a file that `backup` wrote."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a backup, or an embedded site's arena.sqlite3")
        parser.add_argument(
            "--replace", action="store_true", help="even if the site has accounts, which are lost"
        )

    def handle(self, file: Path, replace: bool, **_: Any) -> None:
        with schema.schema_lock():
            if schema.is_up_to_date() and _is_running():
                raise CommandError("Some of this site's processes are up. Stop them first.")
            rows = restore(file, replace=replace)
            Worker.objects.all().delete()  # they were the old site's
        self.stdout.write(f"Restored {rows:,} rows from {file}.")


def _is_running() -> bool:
    return Worker.objects.alive().exists() or heartbeats.is_web_server_up()
