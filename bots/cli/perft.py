"""`crapette perft`: counts of positions by depth, for checking a port of the engine."""

from typing import Annotated

import typer

from bots.cli.terminal import fail, say
from bots.ports.perft import count_positions
from games.russian_bank import VARIANTS, MoveError, Round, card_names
from games.russian_bank.dealing import deal_packs
from games.russian_bank.variants import variant_named

_MAX_DEPTH = 100


def perft(
    depth: Annotated[
        int, typer.Argument(metavar="DEPTH", min=1, max=_MAX_DEPTH, help="How many moves deep.")
    ],
    variant: Annotated[str, typer.Option(help=f"One of {', '.join(VARIANTS)}.")] = "russian-bank",
    seed: Annotated[str, typer.Option(help="Any text. The deal is its first round.")] = "1",
    after: Annotated[
        str, typer.Option(metavar="MOVES", help='Play these first, such as "R-H4 draw".')
    ] = "",
    divide: Annotated[
        bool, typer.Option("--divide", help="Give the count at DEPTH for each first move.")
    ] = False,
) -> None:
    """Count the positions at each depth from a deal, to check an engine of your own."""
    try:
        rules = variant_named(variant)
    except ValueError as error:
        fail(f"{error}.")
    packs = deal_packs(rules, seed, 1)
    table = Round.from_packs(rules, packs)
    for number, move in enumerate(after.split(), 1):
        try:
            table.play(move)
        except MoveError as error:
            fail(f"Move {number} of --after can't be played: {error}.")
    for seat, pack in enumerate(packs):
        say(f"seat {seat}: {' '.join(card_names(pack))}")
    if divide:
        _show_by_move(table, depth)
    else:
        for each in range(1, depth + 1):
            say(f"depth {each}: {count_positions(table, each)}")


def _show_by_move(table: Round, depth: int) -> None:
    for move in table.legal_moves():
        table.play(move)
        say(f"{move}: {count_positions(table, depth - 1)}")
        table.undo()
