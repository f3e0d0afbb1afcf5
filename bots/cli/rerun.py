"""`crapette rerun`: ask a bot the questions of a recorded match."""

from collections.abc import Iterator
from itertools import product
from typing import Annotated, NoReturn

import typer
from msgspec.structs import replace

from bots.cli.arguments import settings_suffix, split_settings
from bots.cli.debugging import debug_bot
from bots.cli.home import BOT_HELP, Bot, CommandOption, command_bot, load_bots, name_of
from bots.cli.records import MatchOption, RecordArgument, nth_record
from bots.cli.terminal import counted, fail, progress_bar, remark, say
from bots.cli.terms import changed_limits, describe_limits, limits_from
from bots.command_line import limits_for
from bots.forfeits import Forfeit
from bots.limits import Limits
from bots.log import Log
from bots.packages import choose_variant
from bots.player import Contestant
from bots.protocol import Request, encode
from bots.record import Record
from bots.referee import Referee, requests

Question = tuple[Request, str | None]  # and the recorded answer, or None where the bot forfeited


class _Problem(Exception):
    """Why a rerun stops at a request."""


def rerun(
    source: RecordArgument,
    bot: Annotated[str | None, typer.Argument(metavar="BOT", help=BOT_HELP)] = None,
    seat: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=1,
            help="The seat whose requests to use.",
            show_default="the one with the bot's name, or that forfeited",
        ),
    ] = None,
    decision: Annotated[
        int | None, typer.Option(min=0, help="Only print this request. With --debug, stop at it.")
    ] = None,
    keep_going: Annotated[
        bool, typer.Option("--keep-going", help="Go on past answers that differ from the record.")
    ] = False,
    match: MatchOption = 1,
    command: CommandOption = False,
    debug: Annotated[
        bool,
        typer.Option("--debug", help="Stop a Python bot in pdb, at --decision or its forfeit."),
    ] = False,
) -> None:
    """Feed a bot a match's requests, and report where it first answers differently or fails."""
    try:
        record = nth_record(source, match)
        limits = limits_from(record.limits)
        seat = _likely_seat(record, bot, command) if seat is None else seat
        questions = list(_questions(record, seat, limits))
    except ValueError as error:
        fail(f"{source}: {error}")
    if decision is not None and decision >= len(questions):
        fail(f"Seat {seat} had {counted(len(questions), 'decision')}, numbered from 0.")
    if decision is not None and not debug:
        print(encode(questions[decision][0]).decode(), end="")
        return
    if bot is None:
        fail(
            "Name the BOT to debug." if debug else "Name a BOT to rerun, or a --decision to print."
        )
    if debug:
        last = _forfeited_decision(questions) if decision is None else decision
        debug_bot(bot, command, [request for request, _ in questions[: last + 1]])
        return
    loaded = command_bot(bot) if command else load_bots([bot], False)[0]
    choose_variant({loaded.name: loaded.program}, record.variant)
    if changed_limits(limits) and not command:
        remark(f"Using the limits that the match had: {describe_limits(limits)}.", "dim")
    _rerun(loaded, limits_for(loaded.program, limits), questions, keep_going)


def _forfeited_decision(questions: list[Question]) -> int:
    if not questions or questions[-1][1] is not None:
        fail("This seat didn't forfeit, so say where to stop, with --decision N.")
    return len(questions) - 1


def _likely_seat(record: Record, bot: str | None, is_command: bool) -> int:
    names = [player.name for player in record.players]
    seats = []
    without_settings = [name.partition("?")[0] for name in names]
    ways = _names_for(bot, is_command) if bot else []
    for recorded, called in product((names, without_settings), ways):
        seats = [seat for seat in (0, 1) if recorded[seat].casefold() == called.casefold()]
        if len(seats) == 1:
            break
    if len(seats) != 1:
        seats = [seat for seat in (0, 1) if _has_forfeited(record, seat)]
    if len(seats) != 1:
        fail(f"Say whose requests to use: --seat 0 for {names[0]}, or --seat 1 for {names[1]}.")
    remark(f"Using the requests of {names[seats[0]]}, in seat {seats[0]}.", "dim")
    return seats[0]


def _names_for(bot: str, is_command: bool) -> list[str]:
    """What a record may call this bot, the most exact first."""
    if is_command:
        return [bot, bot.partition("?")[0]]
    return [bot, name_of(bot) + settings_suffix(split_settings(bot)[1]), name_of(bot)]


def _has_forfeited(record: Record, seat: int) -> bool:
    return bool(record.result and record.result.cause and record.result.winner != seat)


def _questions(record: Record, seat: int, limits: Limits) -> Iterator[Question]:
    yield from requests(record, seat, limits.cpu_seconds, limits.increment)
    if _has_forfeited(record, seat):
        referee = Referee.resume(record)
        if referee.turn == seat:
            yield referee.request(limits.cpu_seconds, limits.increment), None


def _rerun(bot: Bot, limits: Limits, questions: list[Question], keep_going: bool) -> None:
    changed = 0
    with Contestant(bot.program, limits) as contestant, progress_bar() as bar:
        for request, recorded in bar.track(questions, description="Asking"):
            try:
                move = _ask(contestant, limits, request)
                if recorded not in (move, None):
                    changed += 1
                    if not keep_going:
                        raise _Problem(
                            f"it answers differently: {move}, where the record has {recorded}. "
                            "--keep-going asks the rest all the same."
                        )
            except _Problem as problem:
                bar.stop()
                _report(bot.name, request, contestant.log, problem)
    how = f"legally, and {changed:,} differently" if changed else "as recorded"
    say(f"{bot.name} answered all {counted(len(questions), 'request')} {how}.", "green")
    if questions and questions[-1][1] is None:
        say("At the last, where the recorded bot forfeited, it gave a legal move.")


def _ask(contestant: Contestant, limits: Limits, request: Request) -> str:
    clock = contestant.clock
    timed = replace(request, time_left=round(clock.left, 4), increment=clock.increment(limits))
    try:
        move = contestant.ask(timed).move
    except Forfeit as forfeit:
        raise _Problem(f"it fails ({forfeit.cause}). {forfeit.detail}") from forfeit
    if move not in request.legal:
        legal = ", ".join(request.legal)
        raise _Problem(f"it answers {move[:40]!r}, and the legal moves are {legal}.")
    return move


def _report(name: str, request: Request, log: Log, problem: _Problem) -> NoReturn:
    for line in log.printed_at(request.decision):
        say(f"    {line}")
    say(f"{name}, at decision {request.decision} (round {request.round}): {problem}", "red")
    say(f"To see that request, add --decision {request.decision}")
    raise typer.Exit(1)
