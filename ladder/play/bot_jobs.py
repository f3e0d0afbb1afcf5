"""Playing a bot's turn at a table, or finding a hint, on a live worker."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import msgspec
from django.db.models import QuerySet

from bots.forfeits import Forfeit
from bots.limits import Clock, Limits
from bots.player import Contestant
from bots.sandbox import SandboxError
from ladder.cards.frame_recorder import FrameRecorder
from ladder.cards.moves import only_legal_move
from ladder.matches import logs
from ladder.matches.limits import limits_of
from ladder.play import referee_cache, tables
from ladder.play.models import BotJob, Table
from ladder.play.saving import locked_table, save_and_advance, save_and_publish, save_mid_turn
from ladder.submissions.programs import program_of
from ladder.workers import database, leases
from ladder.workers.job_runner import CheckLease, JobRunner

SHOW_EVERY_SECONDS = 0.2  # so that a slow bot's turn is seen as it goes


class BotJobRunner(JobRunner[BotJob]):
    site_faults = (SandboxError, Forfeit)  # only the hint bot's forfeit is raised this far
    lost_lease_log_level = logging.DEBUG  # it is usual after a resignation or a take-back

    def jobs(self) -> QuerySet[BotJob]:
        return BotJob.objects.select_related("version")

    def work(self, job: BotJob, check_lease: CheckLease) -> None:
        table = Table.objects.with_players().get(pk=job.table_id)
        with referee_cache.checkout(table.match) as referee:
            database.release_connection()  # the database may be restarted while the bot thinks
            (_find_hint if job.is_hint else _take_turn)(job, table, referee, check_lease)

    def give_up(self, job: BotJob) -> None:
        with suppress(leases.LeaseLost), _locked_if_current(job) as table:
            if job.is_hint:
                job.delete()
            else:
                tables.abort_table(table.match)

    def languages(self, job: BotJob) -> list[str]:
        return [job.version.language]


def _take_turn(job: BotJob, table: Table, referee: FrameRecorder, check_lease: CheckLease) -> None:
    number = referee.turn
    seat = table.seats[number]
    if seat.version_id != job.version_id:
        raise leases.LeaseLost(f"{job} was cancelled as it began")
    clock = msgspec.convert(table.bot_clocks[number], Clock | None)
    limits = limits_of(table.match.limits)
    with Contestant(
        program_of(job.version), limits, clock, logs.load_log(seat), check_lease
    ) as bot:
        shown_at, is_done = time.monotonic(), False
        while not is_done:
            bot.decide(referee)
            referee.play_forced(number)
            is_done = referee.result is not None or referee.turn != number
            if is_done or time.monotonic() - shown_at > SHOW_EVERY_SECONDS:
                with _locked_if_current(job) as table:
                    _save_clock_and_log(table, number, bot)
                    (save_and_advance if is_done else save_mid_turn)(table, referee)
                shown_at = time.monotonic()


def _save_clock_and_log(table: Table, number: int, bot: Contestant) -> None:
    table.bot_clocks[number] = msgspec.to_builtins(bot.clock)
    seat = table.seats[number]
    seat.cpu_seconds = bot.clock.used
    seat.save(update_fields=["cpu_seconds"])
    logs.store_log(seat, bot.log)


def _find_hint(job: BotJob, table: Table, referee: FrameRecorder, check_lease: CheckLease) -> None:
    if referee.result:
        raise leases.LeaseLost(f"{job} was cancelled as it began")
    if (hint := only_legal_move(referee)) is None:
        limits = Limits()
        with Contestant(program_of(job.version), limits, heartbeat=check_lease) as bot:
            hint = bot.ask(referee.request(limits.cpu_seconds, limits.increment)).move
    with _locked_if_current(job) as table:
        job.delete()
        table.hint = hint
        save_and_publish(table)


@contextmanager
def _locked_if_current(job: BotJob) -> Iterator[Table]:
    """Lock the table, and check that this attempt is current, so nobody else has played on it."""
    with locked_table(job.table_id) as table:
        if not leases.is_held(job):
            raise leases.LeaseLost(f"{job} is no longer this worker's")
        yield table
