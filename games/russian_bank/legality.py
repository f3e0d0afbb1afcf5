"""Applying a variant's duties to the fitting moves (section 5)."""

from games.russian_bank.duties import Duty
from games.russian_bank.fitting import fitting_moves
from games.russian_bank.kinds import DRAW_FOR_SPACE
from games.russian_bank.moves import DRAW, Move
from games.russian_bank.places import RESERVE
from games.russian_bank.position import Position


def legal_moves(position: Position) -> list[Move]:
    """Return the fitting moves that no duty strikes out."""
    moves = fitting_moves(position)
    present = 0
    for move in moves:
        present |= kind_of(move, position)
    left = present
    for duty in position.variant.duties:
        if left & duty.due:
            left &= ~duty.bars
    if left == present:
        return moves
    return [move for move in moves if kind_of(move, position) & left]


def faults(position: Position) -> dict[Move, tuple[Duty, Move]]:
    """Return each fault, with the duty that strikes it out and the move that is due (7.2)."""
    left = fitting_moves(position)
    struck: dict[Move, tuple[Duty, Move]] = {}
    for duty in position.variant.duties:
        if due := [move for move in left if kind_of(move, position) & duty.due]:
            first = min(due, key=str)
            struck |= {move: (duty, first) for move in left if kind_of(move, position) & duty.bars}
            left = [move for move in left if move not in struck]
    return struck


def kind_of(move: Move, position: Position) -> int:
    """Return a move's kind, which for some depends on the empty houses."""
    if position.spaces:
        if move.target_bit & position.spaces:
            return move.kind << 1  # from ONTO_HOUSE to INTO_SPACE
        if move is DRAW and not position.piles[RESERVE + position.turn]:
            return DRAW_FOR_SPACE
    return move.kind
