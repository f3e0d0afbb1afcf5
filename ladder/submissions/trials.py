"""Trying a new version, and letting it take over if it passes."""

import logging

from django.db import transaction

from bots.sandbox import SandboxError
from bots.trial import Verdict, trial
from ladder.submissions import lifecycle
from ladder.submissions.models import Version
from ladder.submissions.programs import package_of
from ladder.workers import leases, outages, presence
from ladder.workers.fitness import this_worker

GAVE_UP = Verdict(
    passed=False,
    error="The site couldn't finish the trial, through no fault of the bot. Upload it again.",
    log="",
)

logger = logging.getLogger(__name__)


def run(version_id: int) -> None:
    version = leases.claim(Version.objects.all(), version_id, presence.name())
    if version is None:
        return
    try:
        with leases.renewing(version) as heartbeat:
            verdict = trial(presence.workshop(), package_of(version), heartbeat=heartbeat)
    except leases.LeaseLost as error:
        logger.warning("%s", error)
    except SandboxError as error:
        logger.error("The trial of %s broke down: %s", version, error)
        this_worker.excuse(version, version.language)
        _try_again(version)
    else:
        outages.persist(lambda: conclude(version, verdict))


@transaction.atomic
def conclude(version: Version, verdict: Verdict) -> None:
    status = Version.Status.READY if verdict.passed else Version.Status.FAILED
    error, log = (text.replace("\0", "\ufffd") for text in (verdict.error, verdict.log))
    if leases.complete(version, status=status, error=error, log=log):
        logger.info("%s is %s", version, status)
        if verdict.passed:
            lifecycle.take_over(version)


def sweep() -> None:
    for version in leases.take_overdue(Version.objects.all()):
        _try_again(version)


def _try_again(version: Version) -> None:
    if leases.is_spent(version):
        conclude(version, GAVE_UP)
    else:
        leases.offer(version)
