"""`crapette league`: rank any number of bots."""

import json
import os
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bots.cli.compare import JsonOption, MarginOption
from bots.cli.home import BOT_HELP, Bot, CommandOption, SeedOption, VariantOption, load_bots
from bots.cli.series import JobsOption, cores
from bots.cli.terminal import counted, fail, remark, show
from bots.cli.terms import LadderOption, TargetOption, choose_terms
from bots.compare import DEFAULT_MARGIN
from bots.log import printable

if TYPE_CHECKING:
    from bots.league import Outcome

MAX_BOTS = 200


def league(
    arguments: Annotated[list[str], typer.Argument(metavar="BOT...", help=BOT_HELP)],
    variant: VariantOption = None,
    matches: Annotated[
        int | None,
        typer.Option(
            min=1, help="Play this many in all.", show_default="until the order is settled"
        ),
    ] = None,
    margin: MarginOption = DEFAULT_MARGIN,
    target: TargetOption = None,
    seed: SeedOption = None,
    jobs: JobsOption = None,
    as_json: JsonOption = False,
    out: Annotated[
        Path | None,
        typer.Option(
            dir_okay=False, help="Keep the games in this .jsonl or .jsonl.gz file, or carry it on."
        ),
    ] = None,
    ladder: LadderOption = None,
    command: CommandOption = False,
) -> None:
    """Rank bots, playing most where the order is in doubt. After Ctrl-C, run it again to go on."""
    if not 2 <= len(arguments) <= MAX_BOTS:
        fail(f"A league takes from 2 to {MAX_BOTS} bots, and this has {len(arguments):,}.")
    bots = _named_apart(load_bots(arguments, command), arguments)
    terms = choose_terms(bots, variant, target, ladder)
    _load_numpy_on_one_thread()
    from bots.cli.league_file import LeagueFile, cached_path
    from bots.cli.league_play import LeaguePlay
    from bots.cli.league_table import LiveTable, league_figures, standings_table
    from bots.league import League

    path, names, is_over = out or cached_path(bots, terms, seed), [bot.name for bot in bots], False
    with closing(LeagueFile(path, bots, terms, seed)) as file:
        if file.outcomes:
            remark(f"Carrying on from {counted(len(file.outcomes), 'match', 'matches')}.", "dim")
        played = LeaguePlay(file, bots, terms, margin).play(matches, jobs or cores())
        live = LiveTable(League.of(len(bots), margin, file.outcomes), names, matches)
        with suppress(KeyboardInterrupt), live, closing(played):
            for outcome in played:
                live.add(outcome)
            is_over = True
    _mention_forfeits(file.outcomes, names, file.seed)
    final = League.of(len(bots), margin, file.outcomes)
    if as_json:
        print(json.dumps(league_figures(final, arguments)))
    else:
        show(standings_table(final, names))
    if not is_over:
        remark("Stopped. Run the same command again to carry on.")
    if not out and (is_over or not final.matches):
        path.unlink(missing_ok=True)


def _mention_forfeits(outcomes: Mapping[int, "Outcome"], names: list[str], seed: str) -> None:
    mentioned = set()
    for number, (pair, result, _) in sorted(outcomes.items()):
        seat = int(result.winner == 0)
        if result.cause and pair[seat] not in mentioned:
            mentioned.add(pair[seat])
            where = f"with seed {seed}-{number}, in seat {seat} against {names[pair[1 - seat]]}"
            remark(f"The first forfeit by {names[pair[seat]]} was {where}. {result.detail}")


def _named_apart(bots: list[Bot], arguments: Sequence[str]) -> list[Bot]:
    """Bots of one name are called what was typed, and numbered if that is the same too."""
    uses, seen, named = Counter(bot.name for bot in bots), Counter[str](), []
    for bot, typed in zip(bots, arguments, strict=True):
        name = bot.name if uses[bot.name] == 1 else printable(typed)
        seen[name] += 1
        named.append(replace(bot, name=name if seen[name] == 1 else f"{name} ({seen[name]})"))
    return named


def _load_numpy_on_one_thread() -> None:
    """Its usual thread for each core takes more address space than `ulimit -v` often allows."""
    is_set = "OPENBLAS_NUM_THREADS" in os.environ
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    import numpy  # noqa: F401

    if not is_set:  # a bot that is a command gets the user's own environment
        del os.environ["OPENBLAS_NUM_THREADS"]
