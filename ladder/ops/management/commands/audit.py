from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from ladder.processes import schema
from ladder.ratings import audit
from ladder.seasons.models import Ladder


class Command(BaseCommand):
    help = "Recompute ladders from their matches, and report any difference from the ledger."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slugs", nargs="*", metavar="SLUG", help="default: every ladder")

    def handle(self, slugs: list[str], **_: Any) -> None:
        schema.check_prepared()
        ladders = Ladder.objects.order_by("pk").in_bulk(slugs or None, field_name="slug")
        if unknown := set(slugs) - set(ladders):
            raise CommandError(f"There is no ladder at {', '.join(sorted(unknown))}.")
        total = 0
        for ladder in ladders.values():
            found = list(audit.differences(ladder))
            total += len(found)
            for text in found or [f"all {ladder.ledger.count()} rows agree with the matches."]:
                self.stdout.write(f"{ladder.slug}: {text}")
        if total:
            raise CommandError(f"Differences found: {total}.")
