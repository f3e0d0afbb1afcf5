"""What match workers and the scheduler do for the editor."""

from ladder.drafts import storing
from ladder.drafts.models import Run
from ladder.drafts.run_jobs import DraftRunner
from ladder.tasks.decorators import every, job_task


@job_task(Run)
def run_draft(run_id: int) -> None:
    DraftRunner().run(run_id)


@every(seconds=3)
def sweep_runs() -> None:
    DraftRunner().sweep()


@every(seconds=600)
def tidy_drafts() -> None:
    storing.delete_old_drafts()
