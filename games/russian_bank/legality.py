"""Applying a variant's duties to the fitting moves (section 5)."""

from games.russian_bank.duties import Duty
from games.russian_bank.fitting import fitting_moves
from games.russian_bank.moves import DRAW, Move
from games.russian_bank.places import RESERVE
from games.russian_bank.position import Position
from games.russian_bank.variants import Variant


def legal_moves(position: Position) -> list[Move]:
    """Return the fitting moves that no duty strikes out."""
    moves = fitting_moves(position)
    spaces = _spaces_to_fill(position) if position.spaces else 0
    present = 0
    for move in moves:
        present |= move.kind_at_space if move.target_bit & spaces else move.kind
    left = position.variant.kinds_left.get(present) or _apply_duties(position.variant, present)
    if left == present:
        return moves
    legal = []
    for move in moves:
        if (move.kind_at_space if move.target_bit & spaces else move.kind) & left:
            legal.append(move)
    return legal


def faults(position: Position) -> dict[Move, tuple[Duty, Move]]:
    """Return each fault, with the duty that strikes it out and the move that is due (7.2)."""
    spaces = _spaces_to_fill(position) if position.spaces else 0
    left = {
        move: move.kind_at_space if move.target_bit & spaces else move.kind
        for move in fitting_moves(position)
    }
    struck: dict[Move, tuple[Duty, Move]] = {}
    for duty in position.variant.duties:
        if due := [move for move, kind in left.items() if kind & duty.due]:
            for move in [move for move, kind in left.items() if kind & duty.bars]:
                struck[move] = duty, min(due, key=str)
                del left[move]
    return struck


def _spaces_to_fill(position: Position) -> int:
    """Return the empty houses, with `draw` among the ways to fill them if no reserve is left."""
    return position.spaces | (0 if position.piles[RESERVE + position.turn] else DRAW.target_bit)


def _apply_duties(variant: Variant, present: int) -> int:
    left = present
    for duty in variant.duties:
        if left & duty.due:
            left &= ~duty.bars
    variant.kinds_left[present] = left
    return left
