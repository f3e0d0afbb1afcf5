from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError

from ladder.seasons import ladders
from ladder.submissions import house


class Command(BaseCommand):
    help = "Migrate the database, and create the house bots and the default ladders."
    requires_system_checks = []

    def handle(self, verbosity: int, **_: Any) -> None:
        try:
            call_command("migrate", verbosity=verbosity, interactive=False, skip_checks=True)
        except OperationalError as error:
            raise CommandError(f"Can't use the database: {error}. Check DATABASE_URL.") from None
        house.install()
        ladders.install_defaults()
