import logging
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from bots.sandbox import SandboxError
from ladder.ops import supervisor
from ladder.ops.consuming import consume
from ladder.workers import presence, queues
from ladder.workers.models import Worker

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Run one worker, which plays one match or trial at a time."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--live", action="store_true", help="play bots' turns against people instead"
        )

    def handle(self, live: bool, **_: Any) -> None:
        supervisor.end_with_supervisor()
        try:
            languages = presence.languages()
        except SandboxError as error:
            raise CommandError(error) from None
        if problem := presence.problem():
            logger.warning("%s", problem)
        role = Worker.Role.LIVE if live else Worker.Role.MATCHES
        logger.info("Worker for %s is up: %s", role, ", ".join(languages) or "house bots only")
        with presence.announced(role, languages):
            consume(queues.of_live_worker(languages) if live else queues.of_match_worker(languages))
