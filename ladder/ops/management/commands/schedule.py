import threading
from contextlib import suppress
from typing import Any

from celery.beat import Scheduler, Service
from django.core.management import BaseCommand

from ladder.celery import app
from ladder.health.monitor import Monitor
from ladder.processes import schema, supervisor
from ladder.processes.celery_worker import consume
from ladder.workers import queues, registration
from ladder.workers.models import Worker


class Metronome(Scheduler):
    """It keeps no file, since no chore needs to know when it last ran."""

    def adjust(self, n: Any, drift: float = 0) -> Any:
        """Celery's own wakes 10 ms before each chore is due, and spins until then."""
        return n

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        with suppress(*queues.BROKER_ERRORS):  # the consumer beside it reports an outage
            app.send_task(entry.task, **entry.options)


class Command(BaseCommand):
    help = "Run the scheduler, which pairs entrants, watches deadlines and sweeps up."
    requires_system_checks = []

    def handle(self, **_: Any) -> None:
        supervisor.end_with_supervisor()
        schema.check_prepared_unless_down()
        app.loader.import_default_modules()
        beat = Service(app, max_interval=1, scheduler_cls=Metronome)
        threading.Thread(target=beat.start, daemon=True).start()
        threading.Thread(target=Monitor().run_forever, daemon=True).start()
        with registration.registered(Worker.Role.SCHEDULER):
            consume(lambda: [queues.SCHEDULER])
