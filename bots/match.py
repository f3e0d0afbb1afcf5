"""Playing a whole match between two bots."""

import time

import msgspec

from bots.command_line import limits_for
from bots.limits import Limits
from bots.log import Log
from bots.packages import Program, choose_variant
from bots.player import Contestant
from bots.referee import Referee
from bots.running import Heartbeat
from bots.sandbox import SharedCore


class Report(msgspec.Struct, frozen=True):
    """How a match went for one bot, apart from its result."""

    log: Log
    cpu_seconds: float
    decisions: int


def play_match(
    referee: Referee,
    programs: tuple[Program, Program],
    limits: Limits,
    heartbeat: Heartbeat | None = None,
) -> tuple[Report, Report]:
    """Play the referee to its result, or raise SandboxError.

    It raises PackageError, and asks nothing, if a bot doesn't play the variant.
    `heartbeat` is called about once a second, also while a bot thinks, and may raise to stop.
    """
    seated = {f"The bot in seat {seat}": program for seat, program in enumerate(programs)}
    choose_variant(seated, referee.variant.slug)
    held_to = [limits_for(program, limits) for program in programs]
    beat, core = once_a_second(heartbeat), SharedCore()

    def at_inspection() -> None:
        seats[1 - referee.turn].pause()
        beat()

    with (
        Contestant(programs[0], held_to[0], heartbeat=at_inspection, core=core) as first,
        Contestant(programs[1], held_to[1], heartbeat=at_inspection, core=core) as second,
    ):
        seats = first, second
        referee.play_forced()
        if referee.result is None:
            seats[1 - referee.turn].start()  # so that the two start up at once
        while referee.result is None:
            seats[referee.turn].take_turn(referee)
        second.hang_up()  # so that the two wind down at once
        return _finish(first), _finish(second)


def once_a_second(heartbeat: Heartbeat | None) -> Heartbeat:
    """A function to call often, which passes on one call a second."""
    last = time.monotonic()

    def beat() -> None:
        nonlocal last
        if heartbeat and time.monotonic() - last >= 1:
            heartbeat()
            last = time.monotonic()

    return beat


def _finish(contestant: Contestant) -> Report:
    contestant.finish()
    return Report(contestant.log, contestant.clock.used, contestant.clock.decisions)
