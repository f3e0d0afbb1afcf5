"""The life of every job: claim it, renew its lease, and after a failure retry it or give up."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Generic, TypeVar

from django.db.models import QuerySet

from bots.sandbox import SandboxError
from ladder.workers import leases, registration
from ladder.workers.models import Job
from ladder.workers.self_check import this_worker

J = TypeVar("J", bound=Job)
CheckLease = Callable[[], None]  # raises LeaseLost once the job is no longer this worker's

logger = logging.getLogger(__name__)


class JobRunner(ABC, Generic[J]):
    """A subclass says what one kind of job does. If the site fails, the job is retried."""

    site_faults: tuple[type[Exception], ...] = (SandboxError,)
    lost_lease_log_level = logging.WARNING

    @abstractmethod
    def jobs(self) -> QuerySet[J]:
        """All jobs of this kind, with the related rows that `work` needs."""

    @abstractmethod
    def work(self, job: J, check_lease: CheckLease) -> None:
        """Do the job, and store its result."""

    @abstractmethod
    def give_up(self, job: J) -> None:
        """End a job that has used all of its attempts."""

    @abstractmethod
    def languages(self, job: J) -> list[str]:
        """The languages to test on this worker if the job fails through the site's fault."""

    def changes_on_claim(self) -> dict[str, object]:
        return {}

    def changes_on_retry(self) -> dict[str, object]:
        return {}

    def run(self, pk: int) -> J | None:
        """Returns the job if this call completed it."""
        job = leases.claim(self.jobs(), pk, registration.worker_name(), **self.changes_on_claim())
        if job is None:
            return None
        try:
            with leases.renewing(job) as check_lease:
                self.work(job, check_lease)
            return job
        except leases.LeaseLost as error:
            logger.log(self.lost_lease_log_level, "%s", error)
        except self.site_faults as error:
            logger.error("Attempt %s at %s broke down: %s", job.attempt, job, error)
            this_worker.refund_if_at_fault(job, *self.languages(job))
            self._retry_or_give_up(job)
        return None

    def sweep(self) -> None:
        """Retry the jobs that have lost their worker or their message."""
        for job in leases.take_overdue(self.jobs()):
            self._retry_or_give_up(job)

    def _retry_or_give_up(self, job: J) -> None:
        if leases.is_out_of_attempts(job):
            self.give_up(job)
        else:
            leases.requeue(job, **self.changes_on_retry())
