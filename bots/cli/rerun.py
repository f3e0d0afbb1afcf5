"""`crapette rerun`: ask a bot the questions of a recorded match."""

from collections.abc import Iterator
from typing import Annotated, NoReturn

import typer
from msgspec.structs import replace

from bots.cli.home import BOT_HELP, build_bot, name_of, open_workshop
from bots.cli.records import MatchOption, RecordArgument, nth_record
from bots.cli.terminal import counted, fail, progress_bar, remark, say
from bots.forfeits import Forfeit
from bots.limits import Limits
from bots.log import Log
from bots.player import Contestant
from bots.protocol import Request, encode
from bots.record import Record, RecordError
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
        int | None, typer.Option(min=0, help="Only print this one request, for a debugger.")
    ] = None,
    keep_going: Annotated[
        bool, typer.Option("--keep-going", help="Go on past answers that differ from the record.")
    ] = False,
    match: MatchOption = 1,
) -> None:
    """Feed a bot a match's requests, and report where it first answers differently or fails."""
    try:
        record = nth_record(source, match)
        seat = _likely_seat(record, bot) if seat is None else seat
        questions = list(_questions(record, seat))
    except RecordError as error:
        fail(f"{source}: {error}")
    if decision is not None:
        if decision >= len(questions):
            fail(f"Seat {seat} had {counted(len(questions), 'decision')}, numbered from 0.")
        print(encode(questions[decision][0]).decode(), end="")
    elif bot is None:
        fail("Name a BOT to rerun, or a --decision to print.")
    else:
        _rerun(bot, questions, keep_going)


def _likely_seat(record: Record, bot: str | None) -> int:
    names = [player.name for player in record.players]
    called = {bot.casefold(), name_of(bot).casefold()} if bot else set()
    seats = [seat for seat in (0, 1) if names[seat].casefold() in called]
    if len(seats) != 1:
        seats = [seat for seat in (0, 1) if _has_forfeited(record, seat)]
    if len(seats) != 1:
        fail(f"Say whose requests to use: --seat 0 for {names[0]}, or --seat 1 for {names[1]}.")
    remark(f"Using the requests of {names[seats[0]]}, in seat {seats[0]}.", "dim")
    return seats[0]


def _has_forfeited(record: Record, seat: int) -> bool:
    return bool(record.result and record.result.cause and record.result.winner != seat)


def _questions(record: Record, seat: int) -> Iterator[Question]:
    limits = Limits()
    yield from requests(record, seat, limits.cpu_seconds, limits.increment)
    if _has_forfeited(record, seat):
        referee = Referee.resume(record)
        if referee.turn == seat:
            yield referee.request(limits.cpu_seconds, limits.increment), None


def _rerun(argument: str, questions: list[Question], keep_going: bool) -> None:
    bot, limits, changed = build_bot(open_workshop(), argument), Limits(), 0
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
