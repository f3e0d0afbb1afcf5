"""`crapette match`: one match between two bots."""

import secrets
from pathlib import Path
from typing import Annotated

import typer

from bots.cli.home import BOT_HELP, CommandOption, SeedOption, VariantOption, labels, load_bots
from bots.cli.terminal import counted, fail, progress_bar, say
from bots.cli.terms import LadderOption, TargetOption, choose_terms
from bots.match import Report
from bots.record import Record, to_json
from bots.referee import requests
from bots.signals import signals_postponed

_LINES_AFTER_A_FORFEIT = 20


def match(
    a: Annotated[str, typer.Argument(metavar="A", help=f"The bot in seat 0. {BOT_HELP}")],
    b: Annotated[str, typer.Argument(metavar="B", help="The bot in seat 1.")],
    variant: VariantOption = None,
    seed: SeedOption = None,
    target: TargetOption = None,
    out: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Write the match's record here.")
    ] = None,
    log: Annotated[
        bool, typer.Option("--log", help="Show what each bot printed, decision by decision.")
    ] = False,
    ladder: LadderOption = None,
    command: CommandOption = False,
) -> None:
    """Play one match, in the same sandbox and with the same limits as the site."""
    if out and not out.parent.is_dir():
        fail(f"{out} can't be written: there is no folder {out.parent}.")
    first, second = load_bots((a, b), command)
    bots = first, second
    terms = choose_terms(bots, variant, target, ladder)
    seed = secrets.token_hex(16) if seed is None else seed
    referee = terms.new_referee(bots, seed)
    with progress_bar() as bar:
        task = bar.add_task("Playing", total=terms.target)

        def show_scores() -> None:
            scores = "{} to {}".format(*referee.scores)
            bar.update(task, completed=max(referee.scores), description=scores)

        record, reports = terms.play(referee, bots, show_scores)
    names = labels(bots)
    for seat in (0, 1) if log else ():
        _show_log(record, seat, names[seat], reports[seat])
    say(f"{terms}, seed {seed}", "dim")
    _show_result(record, names, reports, has_shown_logs=log)
    if out:
        try:
            with signals_postponed():
                out.write_bytes(to_json(record) + b"\n")
        except OSError as error:
            fail(f"{out} can't be written: {error.strerror}.")


def _show_log(record: Record, seat: int, name: str, report: Report) -> None:
    say(f"{name} printed:" if report.log else f"{name} printed nothing.", "bold")
    played = {
        request.decision: f"decision {request.decision} (round {request.round}, played {move})"
        for request, move in (requests(record, seat) if report.log else ())
    }
    heading = None
    for decision, line in report.log.lines():
        if decision is not None and decision != heading:
            say(f"  {played.get(decision, f'decision {decision}')}", "cyan")
        heading = decision
        say(f"    {line}")


def _show_result(
    record: Record, names: tuple[str, str], reports: tuple[Report, Report], has_shown_logs: bool
) -> None:
    result = record.result
    assert result, "the match was played to its end"
    for name, report in zip(names, reports, strict=True):
        decisions = counted(report.decisions, "decision")
        say(f"{name}: {decisions}, {report.cpu_seconds:.2f} s of CPU time", "dim")
    rounds = counted(len(record.rounds), "round")
    if result.winner is None:
        say(f"A draw, {result.scores[0]} all after {rounds}.", "bold")
        return
    winner, loser = result.winner, 1 - result.winner
    if result.cause is None:
        scores = f"{result.scores[winner]} to {result.scores[loser]}"
        say(f"{names[winner]} beats {names[loser]}, {scores} in {rounds}.", "bold green")
        return
    if reports[loser].log and not has_shown_logs:
        say(f"The end of {names[loser]}'s log:", "bold")
        for line in reports[loser].log.last_lines(_LINES_AFTER_A_FORFEIT):
            say(f"    {line}")
    say(f"{names[loser]} forfeits ({result.cause}). {result.detail}", "red")
    say(f"{names[winner]} wins.", "bold green")
