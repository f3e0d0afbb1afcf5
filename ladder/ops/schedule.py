"""Declaring the tasks that the scheduler repeats."""

from collections.abc import Callable

from ladder.celery import app
from ladder.workers import queues

Chore = Callable[[], None]


def every(seconds: float) -> Callable[[Chore], Chore]:
    """Repeat the decorated function. It must be quick, and safe with two schedulers up."""

    def schedule(chore: Chore) -> Chore:
        name = chore.__name__
        app.task(name=name)(chore)
        # One that is late is dropped, since the next is on its way.
        options = {"queue": queues.CHORES, "expires": 2 * seconds}
        app.conf.beat_schedule[name] = {"task": name, "schedule": seconds, "options": options}
        return chore

    return schedule
