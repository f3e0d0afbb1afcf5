import threading
from typing import Any

from celery.beat import Scheduler, Service
from django.core.management import BaseCommand

from ladder.celery import app
from ladder.ops import supervisor
from ladder.ops.consuming import consume
from ladder.workers import queues


class Command(BaseCommand):
    help = "Run the scheduler, which pairs entrants, watches deadlines and sweeps up."
    requires_system_checks = []

    def handle(self, **_: Any) -> None:
        supervisor.end_with_supervisor()
        app.loader.import_default_modules()
        # The plain Scheduler keeps no file: no chore needs to know when it last ran.
        beat = Service(app, max_interval=1, scheduler_cls=Scheduler)
        threading.Thread(target=beat.start, daemon=True).start()
        consume([queues.CHORES])
