from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from ladder.backups.backup import back_up


class Command(BaseCommand):
    help = "Write all that an embedded site holds to one new file. The site may be running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the file to write")

    def handle(self, file: Path, **_: Any) -> None:
        back_up(file)
        self.stdout.write(f"Wrote {file}, {file.stat().st_size / 1e6:.1f} MB.")
