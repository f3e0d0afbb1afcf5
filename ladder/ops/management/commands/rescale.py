from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from ladder.processes import schema
from ladder.ratings import rescaling
from ladder.refusals import Refusal
from ladder.seasons.ladders import check_not_closed
from ladder.seasons.models import Ladder


class Command(BaseCommand):
    help = "Move ladders to the house bots' scale now, and not at their next season."

    def add_arguments(self, parser: ArgumentParser) -> None:
        which = parser.add_mutually_exclusive_group(required=True)
        which.add_argument("slugs", nargs="*", default=[], metavar="SLUG", help="these ladders")
        which.add_argument("--all", action="store_true", help="every ladder")

    def handle(self, slugs: list[str], **_: Any) -> None:
        schema.check_prepared()
        ladders = Ladder.objects.order_by("pk").in_bulk(slugs or None, field_name="slug")
        if unknown := set(slugs) - set(ladders):
            raise CommandError(f"There is no ladder at {', '.join(sorted(unknown))}.")
        for slug, ladder in ladders.items():
            self.stdout.write(f"{slug}: {self._rescale(ladder)}")

    def _rescale(self, ladder: Ladder) -> str:
        try:
            check_not_closed(ladder)
            rows = rescaling.rescale_ladder(ladder)
        except Refusal as refusal:
            return f"keeps its own scale. {refusal}"
        return f"moved, by {rows} ledger rows." if rows else "is already on the house bots' scale."
