"""A position as plain text, for a log or a debugger. It shows no hidden card."""

from games.russian_bank.cards import Pile, card_names
from games.russian_bank.places import DRAWN
from games.russian_bank.position import Position


def diagram(position: Position) -> str:
    rows = [*_side(position, 1), _row("foundations", position.foundations)]
    rows += [_row(f"H{index + 1}", house) for index, house in enumerate(position.houses)]
    return "\n".join(rows + _side(position, 0))


def _side(position: Position, seat: int) -> list[str]:
    to_move = seat == position.turn and not position.is_over
    drawn = position.piles[DRAWN] if to_move else b""
    return [
        f"seat {seat}: count {position.count(seat)}{', to move' if to_move else ''}",
        _row("  reserve", position.reserve(seat), position.reserve_hidden(seat)),
        _row("  stock", drawn, position.stock_size(seat)),
        _row("  waste", position.waste(seat)),
    ]


def _row(label: str, face_up: Pile, face_down: int = 0) -> str:
    cards = ([f"[{face_down}]"] if face_down else []) + list(card_names(face_up))
    return f"{label:<13}{' '.join(cards)}".rstrip()
