from itertools import count
from typing import Any

from django.core.management import BaseCommand

from ladder.health import monitor
from ladder.notifications import mailing
from ladder.processes import schema, supervisor
from ladder.tasks.decorators import send_due_tasks
from ladder.workers import queues, registration
from ladder.workers.celery_internals.worker import consume
from ladder.workers.models import Worker
from ladder.workers.threads import repeating


class Command(BaseCommand):
    help = "Run the scheduler, which pairs entrants, watches deadlines and sweeps up."
    requires_system_checks = []

    def handle(self, **_: Any) -> None:
        supervisor.end_with_supervisor()
        schema.check_prepared_unless_down()
        seconds = count(1)
        with (
            repeating(lambda: send_due_tasks(next(seconds)), seconds=1),
            repeating(monitor.Monitor().log_alerts, monitor.INTERVAL_SECONDS),
            repeating(mailing.send_due_mails, mailing.INTERVAL_SECONDS),
            registration.registered(Worker.Role.SCHEDULER),
        ):
            consume(lambda: [queues.SCHEDULER])
