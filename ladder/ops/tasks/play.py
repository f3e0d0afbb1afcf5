"""What live workers and the scheduler do for the tables."""

from ladder.celery import app
from ladder.ops.schedule import every, job_task
from ladder.play import deadlines, errands
from ladder.play.models import Errand


@job_task(Errand)
def run_errand(errand_id: int) -> None:
    errands.run(errand_id)


@app.task(name="enforce_deadline")
def enforce_deadline(table_id: int) -> None:
    deadlines.enforce(table_id)


@every(seconds=1)
def watch_deadlines() -> None:
    for table_id in deadlines.overdue():
        enforce_deadline.apply((table_id,))  # which logs a failure, and goes on to the next


@every(seconds=3)
def sweep_errands() -> None:
    errands.sweep()


@every(seconds=600)
def tidy_tables() -> None:
    deadlines.tidy_up()
