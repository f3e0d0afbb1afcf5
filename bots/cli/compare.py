"""`crapette compare`: which of two bots is stronger."""

import secrets
from contextlib import closing, suppress
from typing import Annotated

import msgspec
import typer

from bots.cli.home import BOT_HELP, SeedOption, VariantOption, build_bot, labels, open_workshop
from bots.cli.series import Series, cores
from bots.cli.terminal import progress_bar, remark, say
from bots.compare import DEFAULT_MARGIN, Tally
from games.russian_bank.scoring import USUAL_TARGET


def compare(
    a: Annotated[str, typer.Argument(metavar="A", help=BOT_HELP)],
    b: Annotated[str, typer.Argument(metavar="B", help="The bot to measure it against.")],
    variant: VariantOption = "russian-bank",
    matches: Annotated[
        int | None, typer.Option(min=1, help="Play exactly this many, whatever the test says.")
    ] = None,
    margin: Annotated[
        float, typer.Option(min=1, max=800, help="The smallest difference to look for, in Elo.")
    ] = DEFAULT_MARGIN,
    target: Annotated[int, typer.Option(min=1, help="The score that wins a match.")] = USUAL_TARGET,
    seed: SeedOption = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=1024, help="Matches at once.", show_default="all cores")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Play matches until a sequential test says which bot is stronger. Ctrl-C reports so far."""
    workshop = open_workshop()
    bots = build_bot(workshop, a), build_bot(workshop, b)
    names, tally = labels(bots), Tally(margin=margin)
    series = Series(bots, variant, target, secrets.token_hex(16) if seed is None else seed)
    first_forfeit = None
    with (
        suppress(KeyboardInterrupt),
        progress_bar() as bar,
        closing(series.play(matches, jobs or cores())) as played,
    ):
        task = bar.add_task("Playing", total=1)
        for match in played:
            tally.add(match.result, match.rounds, match.seat_of_a)
            if match.result.cause and not first_forfeit:
                first_forfeit = match
            done = tally.matches / matches if matches else tally.progress
            bar.update(task, completed=done, description=f"{tally.wins} to {tally.losses}")
            if not matches and tally.decided:
                break
    if first_forfeit:
        result = first_forfeit.result
        loser = names[result.winner == first_forfeit.seat_of_a]
        where = f"with seed {first_forfeit.seed} and {names[0]} in seat {first_forfeit.seat_of_a}"
        remark(f"The first forfeit was {loser}'s, {where}. {result.detail}")
    if as_json:
        print(msgspec.json.encode(_figures(tally)).decode())
    else:
        say(tally.sentence(*names), "bold")


def _figures(tally: Tally) -> dict[str, object]:
    """An interval's open end is infinite, which comes out as null."""
    return {
        "matches": tally.matches,
        "wins": tally.wins,
        "losses": tally.losses,
        "draws": tally.draws,
        "forfeits": tally.forfeits,
        "elo": tally.elo.value,
        "elo_interval": tally.elo[1:],
        "points_a_round": tally.points.value,
        "points_interval": tally.points[1:],
        "superiority": tally.superiority,
        "finding": tally.finding,
    }
