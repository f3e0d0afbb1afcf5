from typing import Any

from django.core.management import BaseCommand

from ladder.ops import checks
from ladder.processes import schema
from ladder.seasons import ladders
from ladder.submissions import house


class Command(BaseCommand):
    help = "Migrate the database, and create the house bots and the default ladders."
    requires_system_checks = []

    def handle(self, verbosity: int, **_: Any) -> None:
        for warning in checks.settings_warnings():
            self.stderr.write(warning, self.style.WARNING)
        with schema.schema_lock():
            schema.migrate(verbosity=verbosity)
            house.install_house_bots()
            ladders.install_default_ladders()
