from typing import Any

from django.core.management import BaseCommand

from ladder.ops import doubts, migrating
from ladder.seasons import ladders
from ladder.submissions import house


class Command(BaseCommand):
    help = "Migrate the database, and create the house bots and the default ladders."
    requires_system_checks = []

    def handle(self, verbosity: int, **_: Any) -> None:
        for doubt in doubts.about_settings():
            self.stderr.write(doubt, self.style.WARNING)
        with migrating.alone():
            migrating.migrate(verbosity=verbosity)
            house.install()
            ladders.install_defaults()
