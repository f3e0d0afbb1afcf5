"""`crapette rerun`: ask a bot the questions of a recorded match."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace

from bots.cli.home import BOT_HELP, build_bot, open_workshop
from bots.cli.site import Site, site_address
from bots.cli.terminal import counted, fail, progress_bar, say
from bots.cli.verify import records_in
from bots.limits import Forfeit, Limits
from bots.player import Contestant
from bots.protocol import Request, encode
from bots.record import Record, RecordError, read_records
from bots.referee import Referee, requests

Question = tuple[Request, str | None]  # and the recorded answer, or None where the bot forfeited


def rerun(
    record: Annotated[
        str, typer.Argument(metavar="RECORD", help="A record's file, or a match's address.")
    ],
    seat: Annotated[int, typer.Option(min=0, max=1, help="The seat whose requests to use.")],
    bot: Annotated[str | None, typer.Argument(metavar="BOT", help=BOT_HELP)] = None,
    decision: Annotated[
        int | None, typer.Option(min=0, help="Only print this one request, for a debugger.")
    ] = None,
) -> None:
    """Feed a bot a match's requests, and report where it first answers differently or fails."""
    try:
        questions = list(_questions(_read_record(record), seat))
    except RecordError as error:
        fail(f"{record}: {error}")
    if decision is not None:
        if decision >= len(questions):
            fail(f"Seat {seat} had {counted(len(questions), 'decision')}, numbered from 0.")
        print(encode(questions[decision][0]).decode(), end="")
    elif bot is None:
        fail("Name a BOT to rerun, or a --decision to print.")
    else:
        _rerun(bot, questions)


def _read_record(source: str) -> Record:
    if not re.match(r"https?://", source, re.IGNORECASE):
        return next(records_in(Path(source)))
    found = re.search(r"/matches/([\w-]+)", source)
    if not found:
        raise RecordError("this isn't a match's address, which ends like /matches/12/")
    return next(read_records(Site(site_address(source)).download(f"matches/{found[1]}/replay/")))


def _questions(record: Record, seat: int) -> Iterator[Question]:
    limits = Limits()
    yield from requests(record, seat, limits.cpu_seconds, limits.increment)
    if record.result and record.result.cause and record.result.winner != seat:
        referee = Referee.resume(record)
        if referee.turn == seat:
            yield referee.request(limits.cpu_seconds, limits.increment), None


def _rerun(argument: str, questions: list[Question]) -> None:
    bot, limits = build_bot(open_workshop(), argument), Limits()
    with Contestant(bot.program, limits) as contestant, progress_bar() as bar:
        for request, recorded in bar.track(questions, description="Asking"):
            if problem := _problem(contestant, limits, request, recorded):
                break
        else:
            problem = None
    if problem is None:
        say(f"{bot.name} answered all {counted(len(questions), 'request')} as recorded.", "green")
        if questions and questions[-1][1] is None:
            say("At the last, where the recorded bot forfeited, it gave a legal move.")
        return
    for decision, line in contestant.log.lines():
        if decision == request.decision:
            say(f"    {line}")
    say(f"{bot.name}, at decision {request.decision} (round {request.round}): {problem}", "red")
    say(f"To see that request, add --decision {request.decision}")
    raise typer.Exit(1)


def _problem(
    contestant: Contestant, limits: Limits, request: Request, recorded: str | None
) -> str | None:
    clock = contestant.clock
    timed = replace(request, time_left=round(clock.left, 4), increment=clock.increment(limits))
    try:
        move = contestant.ask(timed).move
    except Forfeit as forfeit:
        return f"it fails ({forfeit.cause}). {forfeit.detail}"
    if move not in request.legal:
        return f"it answers {move[:40]!r}, and the legal moves are {', '.join(request.legal)}."
    if recorded not in (move, None):
        return f"it answers differently: {move}, where the record has {recorded}."
    return None
