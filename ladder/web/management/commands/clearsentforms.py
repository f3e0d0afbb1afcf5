from typing import Any

from django.core.management import BaseCommand

from ladder.web.duplicates import submissions


class Command(BaseCommand):
    help = "Delete old records of sent forms. The scheduler does this by itself."

    def handle(self, **_: Any) -> None:
        submissions.delete_old()
