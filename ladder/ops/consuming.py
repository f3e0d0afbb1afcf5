"""Turning this process into a Celery worker."""

import warnings
from collections.abc import Sequence

from celery.exceptions import SecurityWarning
from django.db import connection

from ladder.celery import app
from ladder.workers import presence


def consume(queue_names: Sequence[str]) -> None:
    """Run tasks from these queues, one at a time, until SIGTERM. The task in hand is finished.

    A worker is one process with no pool: a referee has its bots for children already, and
    a pool's parent would only add a hop. More capacity is more workers.
    """
    connection.close()
    # Celery's warning about root is for pickled messages. These are JSON, and bots are confined.
    warnings.filterwarnings("ignore", category=SecurityWarning)
    app.loader.import_default_modules()
    worker = app.Worker(
        hostname=presence.name(),
        queues=queue_names,
        pool="solo",
        concurrency=1,
        loglevel="WARNING",
        quiet=True,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    worker.start()
