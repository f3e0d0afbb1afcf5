"""Running a new version's trial, and making it current if it passes."""

import logging

from django.db import transaction
from django.db.models import QuerySet

from bots.trial import Verdict, trial
from ladder.notifications.inbox import notify
from ladder.notifications.models import Kind
from ladder.submissions import lifecycle
from ladder.submissions.models import Version
from ladder.submissions.programs import package_of
from ladder.workers import database, leases, registration
from ladder.workers.job_runner import CheckLease, JobRunner

GAVE_UP = Verdict(
    passed=False,
    error="The site couldn't finish the trial, through no fault of the bot. Upload it again.",
    log="",
)

logger = logging.getLogger(__name__)


class TrialRunner(JobRunner[Version]):
    def jobs(self) -> QuerySet[Version]:
        return Version.objects.all()

    def work(self, job: Version, check_lease: CheckLease) -> None:
        verdict = trial(registration.workshop(), package_of(job), heartbeat=check_lease)
        database.retry_during_outage(lambda: store_verdict(job, verdict))

    def give_up(self, job: Version) -> None:
        store_verdict(job, GAVE_UP)

    def languages(self, job: Version) -> list[str]:
        return [job.language]


@transaction.atomic
def store_verdict(version: Version, verdict: Verdict) -> None:
    status = Version.Status.READY if verdict.passed else Version.Status.FAILED
    texts = verdict.error, verdict.log, *verdict.warnings
    error, log, *warnings = (text.replace("\0", "\ufffd") for text in texts)
    lifecycle.lock_bot(version.bot)  # before the version's row, as an upload or a roll back does
    if leases.complete(version, status=status, error=error, log=log, warnings=warnings):
        logger.info("%s is %s", version, status)
        if verdict.passed:
            lifecycle.activate_after_trial(version)
        notify(
            [version.bot.owner_id],
            Kind.TRIAL,
            version.pk,
            version.bot.get_absolute_url(),
            player_id=version.bot_id,
            outcome="passed" if verdict.passed else "failed",
            version=version.number,
        )
