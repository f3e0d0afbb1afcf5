"""Declaring tasks: those that the scheduler repeats, and those that do a job."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps

from ladder.celery import app
from ladder.workers import priority, queues
from ladder.workers.models import Job

PeriodicTask = Callable[[], None]
Run = Callable[[int], None]


def every(seconds: int) -> Callable[[PeriodicTask], PeriodicTask]:
    """Repeat the decorated function. It must be quick, and safe with two schedulers up."""

    def schedule(function: PeriodicTask) -> PeriodicTask:
        name = function.__name__
        app.task(name=name)(function)
        # A late message is dropped, since the next one follows soon.
        options = {"queue": queues.SCHEDULER, "expires": 2 * seconds}
        app.conf.beat_schedule[name] = {"task": name, "schedule": seconds, "options": options}
        return function

    return schedule


def send_due_tasks(second: int) -> None:
    """Call this once a second. It replaces Celery beat, which busy-waits before each task."""
    for name, entry in app.conf.beat_schedule.items():
        if second % entry["schedule"] == 0:
            with suppress(*queues.BROKER_ERRORS):  # the scheduler's worker logs the outage
                app.send_task(name, (), **entry["options"])


def job_task(model: type[Job]) -> Callable[[Run], Run]:
    """Make the decorated function the task for such jobs, unless a more urgent job is waiting."""

    def register(run: Run) -> Run:
        @wraps(run)
        def task(pk: int) -> None:
            if urgent := priority.swap_for_more_urgent(model, pk):
                app.tasks[urgent.task].apply((urgent.pk,))
            else:
                run(pk)

        return app.task(name=model.TASK)(task)

    return register
