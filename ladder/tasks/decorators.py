"""Declaring tasks: those that the scheduler repeats, and those that do a job."""

from collections.abc import Callable
from functools import wraps

from ladder.celery import app
from ladder.workers import priority, queues
from ladder.workers.models import Job

PeriodicTask = Callable[[], None]
Run = Callable[[int], None]


def every(seconds: float) -> Callable[[PeriodicTask], PeriodicTask]:
    """Repeat the decorated function. It must be quick, and safe with two schedulers up."""

    def schedule(chore: PeriodicTask) -> PeriodicTask:
        name = chore.__name__
        app.task(name=name)(chore)
        # One that is late is dropped, since the next is on its way.
        options = {"queue": queues.SCHEDULER, "expires": 2 * seconds}
        app.conf.beat_schedule[name] = {"task": name, "schedule": seconds, "options": options}
        return chore

    return schedule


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
