"""Turning this process into a Celery worker."""

import gc
import signal
import warnings
from collections.abc import Callable, Collection
from typing import Any

from celery import signals
from celery.apps.worker import Worker
from celery.exceptions import SecurityWarning
from celery.worker import state
from django.conf import settings
from django.db import connection

from ladder.celery import app
from ladder.workers import registration

WantedQueues = Callable[[], Collection[str]]


class DrainingWorker(Worker):
    def install_platform_tweaks(self, worker: Any) -> None:
        """Celery's own handlers print among the log's lines, and restart it on SIGHUP."""
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, _drain)


def _drain(*_: object) -> None:
    vars(state)["should_stop"] = 0  # the exit status
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # so that a second Ctrl-C doesn't wait


def consume(wanted: WantedQueues, run_checks: Callable[[], None] | None = None) -> None:
    """Run tasks from the wanted queues, one at a time, until SIGTERM. The one in hand is finished.

    `run_checks` is called between tasks, once a lease. It or any task may change what is wanted.

    A worker is one process with no pool: a referee has its bots for children already, and
    a pool's parent would only add a hop. More capacity is more workers.
    """
    connection.close()
    # Celery's warning about root is for pickled messages. These are JSON, and bots are confined.
    warnings.filterwarnings("ignore", category=SecurityWarning)
    app.loader.import_default_modules()
    worker: Any = DrainingWorker(
        app=app,
        hostname=registration.worker_name(),
        queues=wanted(),
        pool="solo",
        concurrency=1,
        loglevel="WARNING",
        quiet=True,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    if run_checks:
        _keep_following(worker, wanted, run_checks)
    gc.freeze()  # or a full collection walks all that was imported
    worker.start()


def _keep_following(worker: Any, wanted: WantedQueues, run_checks: Callable[[], None]) -> None:
    """`call_soon` runs a function on the main thread, before the next message is taken."""
    consumer = worker.consumer

    def follow() -> None:
        if consumer.task_consumer is None:  # between connections
            return
        names, listened_to = set(wanted()), set(app.amqp.queues.consume_from)
        for name in listened_to - names:
            consumer.cancel_task_queue(name)
        for name in names - listened_to:
            consumer.add_task_queue(name)

    def check_and_follow() -> None:
        run_checks()
        follow()

    signals.task_postrun.connect(lambda **_: consumer.call_soon(follow), weak=False)
    interval = settings.ARENA_LEASE.total_seconds()
    worker.timer.call_repeatedly(interval, consumer.call_soon, (check_and_follow,))
