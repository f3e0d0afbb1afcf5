"""Running Celery's embeddable worker, which leaves signals and logging to us."""

import gc
import logging
import signal
from collections.abc import Callable, Collection
from typing import Any

from celery import signals
from celery.worker import state
from django.conf import settings

from ladder.celery import app
from ladder.workers import database, queues, registration

WantedQueues = Callable[[], Collection[str]]


def consume(wanted: WantedQueues, run_checks: Callable[[], None] | None = None) -> None:
    """Run tasks from the wanted queues, one at a time. SIGTERM lets the current task finish.

    `run_checks` is called between tasks, once per lease. It or any task may change what is wanted.
    There is no pool, since bots are already child processes. For more capacity, run more workers.
    """
    database.release_connection()
    logging.captureWarnings(True)
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, _stop_after_task)
    worker: Any = app.WorkController(
        hostname=registration.worker_name(),
        queues=wanted(),
        pool_cls="solo",
        concurrency=1,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    if run_checks:
        _keep_queues_updated(worker, wanted, run_checks)
    gc.freeze()  # or a full collection walks all that was imported
    worker.start()


def _stop_after_task(*_: object) -> None:
    """Set the flag that Celery's own handler sets. That one also prints, and breaks a JSON log."""
    state.should_stop = 0  # type: ignore[assignment]  # the exit status
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # so that a second Ctrl-C doesn't wait


def _keep_queues_updated(worker: Any, wanted: WantedQueues, run_checks: Callable[[], None]) -> None:
    """Update the queues between tasks. Celery's remote control could act one job too late.

    `call_soon` runs a function on the main thread, before the next message is taken.
    """
    consumer = worker.consumer

    def update_queues() -> None:
        if consumer.task_consumer is None:  # between connections
            return
        names, listened_to = set(wanted()), set(queues.listened_to())
        for name in listened_to - names:
            consumer.cancel_task_queue(name)
        for name in names - listened_to:
            consumer.add_task_queue(name)

    def check_and_update() -> None:
        run_checks()
        update_queues()

    signals.task_postrun.connect(lambda **_: consumer.call_soon(update_queues), weak=False)
    interval = settings.ARENA_LEASE.total_seconds()
    worker.timer.call_repeatedly(interval, consumer.call_soon, (check_and_update,))
