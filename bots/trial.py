"""The trial that a new version must pass: a build, and a short game in each of its variants."""

import json
import random
from collections.abc import Mapping

import msgspec

from bots.forfeits import (
    ENDED_EARLY,
    Forfeit,
    about_uncalled_run,
    last_words,
    without_library_advice,
)
from bots.limits import Limits
from bots.log import Log
from bots.match import once_a_second
from bots.packages import BuildError, Package, Program, Workshop
from bots.packages.entry import how_to_name
from bots.packages.languages import executables
from bots.packages.reasons import about_missing_library, join_sentences, last_crash_error
from bots.packages.runtimes import runtime_of
from bots.player import Contestant
from bots.record import Player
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
    warnings: tuple[str, ...] = ()


def trial(
    workshop: Workshop,
    package: Package,
    limits: Limits = _DEFAULT_LIMITS,
    heartbeat: Heartbeat | None = None,
    settings: Mapping[str, str] | None = None,
) -> Verdict:
    """Raises SandboxError if the platform fails, which says nothing about the bot."""
    beat, warnings = once_a_second(heartbeat), package.warnings
    try:
        program = workshop.build(package, beat).with_settings(settings or {})
    except BuildError as error:
        return Verdict(False, f"{error} {error.reason}".strip(), error.log, warnings)
    logs = []
    for number, variant in enumerate(VARIANTS.values()):
        if not package.plays(variant.slug):
            continue
        contestant = _short_game(program, variant.slug, number % 2, limits, beat)
        if contestant.log:
            logs.append(f"{variant.title}:\n{contestant.log.text()}")
        if contestant.forfeit:
            problem = join_sentences(
                f"It forfeited its trial game of {variant.title}.",
                *_explain(package, contestant.forfeit, contestant.log),
                about_uncalled_run(
                    package.files[package.entry].decode(errors="replace"),
                    contestant.forfeit.detail,
                    contestant.clock.decisions,
                ),
                _advise(package, variant.slug, contestant),
            )
            return Verdict(False, problem, "\n".join(logs), warnings)
    return Verdict(True, "", "\n".join(logs), warnings)


def _explain(package: Package, forfeit: Forfeit, log: Log) -> list[str]:
    if forfeit.cause == "memory" and executables.written_in(package.files[package.entry]) == "Go":
        return [forfeit.detail, "In Go, a recursion that never ends also uses up the memory."]
    if forfeit.cause != "crash":
        return [forfeit.detail, forfeit.evidence]
    lines = last_words(log)
    missing = about_missing_library(package, "\n".join(lines))
    detail = without_library_advice(forfeit.detail) if missing else forfeit.detail
    return [detail, last_crash_error(lines), missing]


def _advise(package: Package, variant: str, contestant: Contestant) -> str:
    """What bot.toml could do about it."""
    played = [slug for slug in VARIANTS if package.plays(slug)]
    if passed := played[: played.index(variant)]:
        return f"To play only some variants, name them in bot.toml: variants = {json.dumps(passed)}"
    has_ended = contestant.forfeit and contestant.forfeit.detail == ENDED_EARLY
    others = [path for path in package.files if runtime_of(path) and path != package.entry]
    if has_ended and others and not (contestant.clock.decisions or package.manifest.entry):
        return (
            f"It was started from {package.entry}. To start another file, {how_to_name(others[0])}."
        )
    return ""


def _short_game(
    program: Program, variant: str, seat: int, limits: Limits, heartbeat: Heartbeat
) -> Contestant:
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
        return contestant
