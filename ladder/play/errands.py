"""A live worker's side of a table: a bot's turn, or a hint."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import msgspec

from bots.forfeits import Forfeit
from bots.limits import Clock, Limits
from bots.player import Contestant
from bots.sandbox import SandboxError
from ladder.matches import logs
from ladder.matches.limits import limits_of
from ladder.play import referees
from ladder.play.keeping import announce, keep, keep_in_mid_turn, locked
from ladder.play.models import Errand, Table
from ladder.play.narrator import Narrator
from ladder.submissions.programs import program_of
from ladder.workers import leases, presence
from ladder.workers.fitness import this_worker

SHOW_EVERY_SECONDS = 0.2  # so that a slow bot's turn is seen as it goes

Heartbeat = Callable[[], None]
logger = logging.getLogger(__name__)


def run(errand_id: int) -> None:
    errand = leases.claim(Errand.objects.select_related("version"), errand_id, presence.name())
    if errand is None:
        return
    table = Table.objects.with_players().get(pk=errand.table_id)
    try:
        with leases.renewing(errand) as heartbeat, referees.lent(table.match) as referee:
            (_advise if errand.is_hint else _take_turn)(errand, table, referee, heartbeat)
    except leases.LeaseLost as error:
        logger.debug("%s", error)  # as after a resignation or a take-back
    except (SandboxError, Forfeit) as error:
        logger.error("The %s broke down on attempt %s: %s", errand, errand.attempt, error)
        this_worker.excuse(errand, errand.version.language)
        _try_again(errand)


def sweep() -> None:
    for errand in leases.take_overdue(Errand.objects.all()):
        _try_again(errand)


def _take_turn(errand: Errand, table: Table, referee: Narrator, heartbeat: Heartbeat) -> None:
    number = referee.turn
    seat = table.seats[number]
    if seat.version_id != errand.version_id:
        raise leases.LeaseLost(f"The {errand} was called off as it began")
    clock = msgspec.convert(table.bot_clocks[number], Clock | None)
    limits = limits_of(table.match.limits)
    with Contestant(program_of(errand.version), limits, clock, logs.load(seat), heartbeat) as bot:
        shown_at, is_done = time.monotonic(), False
        while not is_done:
            bot.decide(referee)
            referee.play_forced(number)
            is_done = referee.result is not None or referee.turn != number
            if is_done or time.monotonic() - shown_at > SHOW_EVERY_SECONDS:
                with _still_wanted(errand) as table:
                    _keep_account(table, number, bot)
                    (keep if is_done else keep_in_mid_turn)(table, referee)
                shown_at = time.monotonic()


def _keep_account(table: Table, number: int, bot: Contestant) -> None:
    table.bot_clocks[number] = msgspec.to_builtins(bot.clock)
    seat = table.seats[number]
    seat.cpu_seconds = bot.clock.used
    seat.save(update_fields=["cpu_seconds"])
    logs.store(seat, bot.log)


def _advise(errand: Errand, table: Table, referee: Narrator, heartbeat: Heartbeat) -> None:
    if referee.result:
        raise leases.LeaseLost(f"The {errand} was called off as it began")
    legal = referee.round.legal_moves()
    hint = str(legal[0])
    if len(legal) > 1:
        limits = Limits()
        with Contestant(program_of(errand.version), limits, heartbeat=heartbeat) as adviser:
            hint = adviser.ask(referee.request(limits.cpu_seconds, limits.increment)).move
    with _still_wanted(errand) as table:
        errand.delete()
        table.hint = hint
        announce(table)


@contextmanager
def _still_wanted(errand: Errand) -> Iterator[Table]:
    """Lock the table, if this attempt is the current one. Then nobody else has played on it."""
    with locked(errand.table_id) as table:
        if not _is_current(errand):
            raise leases.LeaseLost(f"The {errand} is no longer this worker's")
        yield table


def _is_current(errand: Errand) -> bool:
    same = Errand.objects.filter(pk=errand.pk, attempt=errand.attempt, worker=errand.worker)
    return same.exists()


def _try_again(errand: Errand) -> None:
    """The platform's fault is never a result."""
    with locked(errand.table_id) as table:
        if not _is_current(errand):
            return
        if not leases.is_spent(errand):
            leases.offer(errand)
        elif errand.is_hint:
            errand.delete()
        else:
            with referees.lent(table.match) as referee:
                referee.abort()
                keep(table, referee)
