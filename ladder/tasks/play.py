"""What live workers and the scheduler do for the tables."""

from ladder.celery import app
from ladder.play import deadlines
from ladder.play.bot_jobs import BotJobRunner
from ladder.play.models import BotJob
from ladder.tasks.decorators import every, job_task


@job_task(BotJob)
def run_bot_job(job_id: int) -> None:
    BotJobRunner().run(job_id)


@app.task(name="enforce_deadline")
def enforce_deadline(table_id: int) -> None:
    deadlines.enforce_deadline_of(table_id)


@every(seconds=1)
def watch_deadlines() -> None:
    for table_id in deadlines.overdue_tables():
        enforce_deadline.apply((table_id,))  # which logs a failure, and goes on to the next


@every(seconds=3)
def sweep_errands() -> None:
    BotJobRunner().sweep()


@every(seconds=600)
def tidy_tables() -> None:
    deadlines.delete_old_rows()
