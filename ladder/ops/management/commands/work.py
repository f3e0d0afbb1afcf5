import logging
from argparse import ArgumentParser
from typing import Any

from celery import signals
from django.core.management import BaseCommand, CommandError

from ladder.health import storage
from ladder.processes import schema, supervisor
from ladder.workers import registration, self_check
from ladder.workers.celery_internals.worker import consume
from ladder.workers.models import Worker
from ladder.workers.self_check import this_worker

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
        schema.check_prepared_unless_down()
        storage.check_writable(self_check.build_folder())
        # Refuse a bad set-up, such as a data folder that bots could read. Wait on a full disk.
        if (fault := self_check.tidy_cache()) and not self_check.disk_fault():
            raise CommandError(fault)
        this_worker.run_checks()
        role = Worker.Role.LIVE if live else Worker.Role.MATCHES
        if problem := registration.sandbox_problem():
            logger.warning("%s", problem)
        if not this_worker.is_halted:
            languages = ", ".join(this_worker.runtimes) or "house bots only"
            logger.info("Worker for %s is up: %s", role, languages)
        signals.task_postrun.connect(self_check.release_builds)
        with registration.registered(role, this_worker.describe):
            consume(
                lambda: Worker(role=role, **this_worker.describe()).queues, this_worker.run_checks
            )
