"""The trial that a new version must pass: it builds, and plays a short game in every variant."""

import random

import msgspec

from bots.limits import Limits
from bots.log import Log
from bots.match import once_a_second
from bots.packages import BuildError, Package, Program, Workshop
from bots.player import Contestant
from bots.record import Player, Result
from bots.referee import Referee
from bots.running import Heartbeat
from games.russian_bank import VARIANTS

TRIAL_DECISIONS = 200
_DEFAULT_LIMITS = Limits()
_PLAYERS = (Player("trial", "bot"), Player("trial", "bot"))


class Verdict(msgspec.Struct, frozen=True):
    """For the author alone: the error may quote the log."""

    passed: bool
    error: str = ""
    log: str = ""


def trial(
    workshop: Workshop,
    package: Package,
    limits: Limits = _DEFAULT_LIMITS,
    heartbeat: Heartbeat | None = None,
) -> Verdict:
    """Raises SandboxError if the platform fails, which says nothing about the bot."""
    beat = once_a_second(heartbeat)
    try:
        program = workshop.build(package, beat)
    except BuildError as error:
        complaint = _first_complaint(error.log.splitlines())
        return Verdict(False, f"{error} {complaint}".strip(), error.log)
    logs = []
    for number, variant in enumerate(VARIANTS.values()):
        seat = number % 2
        result, log = _short_game(program, variant.slug, seat, limits, beat)
        if log:
            logs.append(f"{variant.title}:\n{log.text()}")
        if result and result.cause:
            problem = f"It forfeited its trial game of {variant.title}. {result.detail}"
            if result.cause == "crash" and log:
                problem += f" {_first_complaint(log.last_lines(40)[::-1])}"
            return Verdict(False, problem.strip(), "\n".join(logs))
    return Verdict(True, "", "\n".join(logs))


def _short_game(
    program: Program, variant: str, seat: int, limits: Limits, heartbeat: Heartbeat
) -> tuple[Result | None, Log]:
    """Part of a match on a fixed deal, against an opponent in this process who plays at random."""
    referee, chance = Referee(variant, "trial", _PLAYERS), random.Random(variant)
    with Contestant(program, limits, heartbeat=heartbeat) as contestant:
        referee.play_forced()
        while referee.result is None and contestant.clock.decisions < TRIAL_DECISIONS:
            if referee.turn == seat:
                contestant.decide(referee)
            else:
                legal = referee.round.legal_moves()
                referee.play(
                    chance.choice([move for move in legal if not move.is_shuffle] or legal)
                )
            referee.play_forced()
        contestant.finish()
        return referee.result, contestant.log


def _first_complaint(lines: list[str]) -> str:
    words = ("error", "exception", "panicked")
    complaints = (line for line in lines if any(word in line.lower() for word in words))
    return next(complaints, "").strip()[:300]
