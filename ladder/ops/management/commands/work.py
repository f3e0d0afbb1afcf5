import logging
from argparse import ArgumentParser
from typing import Any

from celery import signals
from django.core.management import BaseCommand, CommandError

from ladder.ops import migrating, storage, supervisor
from ladder.ops.consuming import consume
from ladder.workers import fitness, presence
from ladder.workers.fitness import this_worker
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
        migrating.check_prepared_unless_down()
        _refuse_a_bad_set_up()
        this_worker.check_up()
        role = Worker.Role.LIVE if live else Worker.Role.MATCHES
        if problem := presence.problem():
            logger.warning("%s", problem)
        if not this_worker.is_halted:
            languages = ", ".join(this_worker.runtimes) or "house bots only"
            logger.info("Worker for %s is up: %s", role, languages)
        signals.task_postrun.connect(fitness.release_builds)
        with presence.announced(role, this_worker.describe):
            consume(
                lambda: Worker(role=role, **this_worker.describe()).queues, this_worker.check_up
            )


def _refuse_a_bad_set_up() -> None:
    """Such as a data folder that bots could read. A full disk is only waited out."""
    storage.check_writable(fitness.build_folder())
    if (fault := fitness.tidy_cache()) and not fitness.disk_fault():
        raise CommandError(fault)
