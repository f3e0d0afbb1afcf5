"""Playing a match between two bots on a worker."""

from django.db.models import QuerySet
from django.utils import timezone

from bots.match import play_match
from ladder.matches import finishing, records
from ladder.matches.limits import limits_of
from ladder.matches.models import Match
from ladder.submissions.models import Version
from ladder.submissions.programs import program_of
from ladder.workers.database import retry_during_outage
from ladder.workers.job_runner import CheckLease, JobRunner
from ladder.workers.leases import LeaseLost


class MatchRunner(JobRunner[Match]):
    def __init__(self, *related: str) -> None:
        """`related` names the rows to load with a match, for whoever settles it."""
        self.related = related

    def jobs(self) -> QuerySet[Match]:
        return Match.objects.select_related(*self.related).with_players()

    def work(self, job: Match, check_lease: CheckLease) -> None:
        referee = records.new_referee(job)
        first, second = map(program_of, _versions(job))
        reports = play_match(referee, (first, second), limits_of(job.limits), check_lease)
        record = referee.record()
        if not retry_during_outage(lambda: finishing.finish_match(job, record, reports)):
            raise LeaseLost(f"{job} is no longer this worker's")

    def give_up(self, job: Match) -> None:
        finishing.abort_match(job)

    def languages(self, job: Match) -> list[str]:
        return [version.language for version in _versions(job)]

    def changes_on_claim(self) -> dict[str, object]:
        return {"status": Match.Status.RUNNING, "started_at": timezone.now()}

    def changes_on_retry(self) -> dict[str, object]:
        return {"status": Match.Status.QUEUED, "started_at": None}


def _versions(match: Match) -> list[Version]:
    return [seat.version for seat in match.seats.all() if seat.version]
