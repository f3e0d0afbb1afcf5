"""Positions and moves as NumPy arrays: the same in the training environment and in a hosted bot."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.russian_bank import Move, Round
from games.russian_bank.moves import ALL_MOVES

Observation: TypeAlias = dict[str, NDArray[np.signedinteger]]

ACTIONS: tuple[Move, ...] = tuple(
    move for move in ALL_MOVES if move.kind and not (move.cards and move.source == move.target)
)
ROWS, COUNTERS = 18, 10

_ACTION_OF = {move: action for action, move in enumerate(ACTIONS)}


def observe(table: Round, seat: int) -> Observation:
    """Return what a seat sees, as numbers. A hosted bot can call this on `view.sample()`.

    There is a row of 52 for each face-up pile, with each card's depth (1 on top, 0 if absent),
    then a row for each side's unseen cards, and then the counters. The seat's own come first.
    """
    seats = (seat, 1 - seat)
    piles = [*table.houses, table.foundations, bytes([] if table.drawn is None else [table.drawn])]
    for side in seats:
        piles += [table.reserve(side), table.waste(side), table.stock_known(side)]
    rows = np.zeros((ROWS, 52), np.int16)
    for row, pile in zip(rows, piles, strict=False):
        for index, card in enumerate(pile):
            row[card] = len(pile) - index
    unseen = table.unseen()
    for row, side in zip(rows[-2:], seats, strict=True):
        row += np.bincount(np.frombuffer(unseen[-side], np.uint8), minlength=52)
    counters = [table.turn == seat, table.shuffles, table.revealed, table.turns]
    for side in seats:
        counters += [table.reserve_hidden(side), table.stock_size(side), table.idle[side]]
    mask = np.zeros(len(ACTIONS), np.int8)
    if table.turn == seat:
        mask[[_ACTION_OF[move] for move in table.legal_moves()]] = 1
    return {"observation": np.append(rows, np.array(counters, np.int16)), "action_mask": mask}
