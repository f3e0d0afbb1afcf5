from typing import Any

from django.core.management import BaseCommand, call_command

from ladder.ops import migrating
from ladder.seasons import ladders
from ladder.submissions import house


class Command(BaseCommand):
    help = "Migrate the database, and create the house bots and the default ladders."
    requires_system_checks = []

    def handle(self, verbosity: int, **_: Any) -> None:
        with migrating.alone():
            call_command("migrate", verbosity=verbosity, interactive=False, skip_checks=True)
            house.install()
            ladders.install_defaults()
