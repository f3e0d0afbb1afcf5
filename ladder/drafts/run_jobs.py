"""Building a draft and playing its round, on a worker."""

import logging

import msgspec
from django.db.models import QuerySet

from bots.log import Log
from bots.match import play_match
from bots.packages import RUNTIMES, BuildError, Package
from bots.record import Player, pack
from bots.referee import Referee
from ladder.drafts.models import Run
from ladder.matches.limits import limits_of, within_ceilings
from ladder.submissions.programs import program_of
from ladder.workers import database, leases, registration
from ladder.workers.job_runner import CheckLease, JobRunner

DRAFT_NAME = "Your bot"
GAVE_UP = "The site couldn’t finish this run, through no fault of your bot. Run it again."


class DraftRunner(JobRunner[Run]):
    lost_lease_log_level = logging.DEBUG  # it is usual when newer runs replace this one

    def jobs(self) -> QuerySet[Run]:
        return Run.objects.select_related("opponent__bot")

    def work(self, job: Run, check_lease: CheckLease) -> None:
        package = Package.of({f"main{RUNTIMES[job.language].suffixes[0]}": job.code.encode()})
        try:
            draft = registration.workshop().build(package, check_lease)
        except BuildError as error:
            log = Log()
            log.write(0, error.log)
            _finish(job, log, error=str(error))
            return
        players = Player(DRAFT_NAME, "bot"), Player(job.opponent.bot.name, "bot")
        programs = draft, program_of(job.opponent)
        if job.seat == 1:
            players, programs = players[::-1], programs[::-1]
        referee = Referee(job.variant, f"run {job.deal}", players, target=None)
        reports = play_match(referee, programs, limits_of(within_ceilings({})), check_lease)
        _finish(job, reports[job.seat].log, packed_record=pack(referee.record()))

    def give_up(self, job: Run) -> None:
        _finish(job, Log(), error=GAVE_UP)

    def languages(self, job: Run) -> list[str]:
        return [job.language]


def _finish(run: Run, log: Log, **result: object) -> None:
    stored = msgspec.to_builtins(log)
    database.retry_during_outage(lambda: leases.complete(run, log=stored, **result))
