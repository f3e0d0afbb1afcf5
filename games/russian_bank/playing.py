"""What a fitting move does to a position, and when that ends the round (sections 4 and 6)."""

from typing import Final

from games.russian_bank.cards import RANK, Card, Pile
from games.russian_bank.moves import DISCARD, DRAW, REVEAL, Move
from games.russian_bank.places import (
    DRAWN,
    FOUNDATIONS,
    HIDDEN_RESERVE,
    HIDDEN_STOCK,
    HOUSES,
    KNOWN_STOCK,
    RESERVE,
    WASTE,
)
from games.russian_bank.position import Position

TURN_LIMIT: Final = 600


def apply(position: Position, move: Move) -> None:
    """Play a move that is known to fit."""
    if move.cards:
        _transfer(position, move)
    elif move is DRAW:
        _draw(position)
    elif move is REVEAL:
        _turn_up(position.piles, HIDDEN_RESERVE + position.turn, RESERVE + position.turn)
        position.revealed = True
        position.shuffles = position.idle0 = position.idle1 = 0
    else:
        end_turn(position)


def end_turn(position: Position) -> None:
    """Send any drawn card to the waste, and hand the turn over."""
    piles, seat = position.piles, position.turn
    piles[WASTE + seat] += piles[DRAWN]
    piles[DRAWN] = b""
    position.turn = 1 - seat
    position.shuffles = 0
    position.revealed = False
    position.turns += 1
    if seat:
        position.idle1 += 1
    else:
        position.idle0 += 1
    position.is_over = position.turns >= TURN_LIMIT or (
        _is_stuck(position, 0, position.idle0) and _is_stuck(position, 1, position.idle1)
    )


def card_of(position: Position, move: Move) -> Card | None:
    """Return the card that a fitting move would move or turn up; of a run, the highest."""
    piles, seat = position.piles, position.turn
    if move.cards:
        return piles[move.source_place[seat]][-move.cards]
    if move is DRAW:
        stock = piles[HIDDEN_STOCK + seat] or piles[KNOWN_STOCK + seat]
        return stock[-1] if stock else piles[WASTE + seat][0]
    if move is REVEAL:
        return piles[HIDDEN_RESERVE + seat][-1]
    return position.drawn if move is DISCARD else None


def turns_up_card(position: Position, move: Move) -> bool:
    """Tell whether a fitting move would show a card that nobody has seen."""
    piles, seat = position.piles, position.turn
    if move.source_place[seat] == RESERVE + seat:
        return len(piles[RESERVE + seat]) == 1 and len(piles[HIDDEN_RESERVE + seat]) > 0
    return move is REVEAL or (move is DRAW and len(piles[HIDDEN_STOCK + seat]) > 0)


def _transfer(position: Position, move: Move) -> None:
    piles, seat = position.piles, position.turn
    source, target = move.source_place[seat], move.target_place[seat]
    pile = piles[source]
    kept = len(pile) - move.cards
    if target < HOUSES:
        position.set_house(target, piles[target] + pile[kept:])
    elif target == FOUNDATIONS:
        _found(position, pile[kept:])
    else:
        piles[target] = piles[target] + pile[kept:]

    if move.is_shuffle:
        position.shuffles += 1
    else:
        position.shuffles = position.idle0 = position.idle1 = 0

    if source < HOUSES:
        position.set_house(source, pile[:kept])
        return
    piles[source] = pile[:kept]
    if not piles[RESERVE + seat]:
        if piles[HIDDEN_RESERVE + seat]:
            _turn_up(piles, HIDDEN_RESERVE + seat, RESERVE + seat)  # 3.6
        else:
            position.is_over = position.count(seat) == 0


def _found(position: Position, card: Pile) -> None:
    tops = position.piles[FOUNDATIONS]
    if RANK[card[0]] == 1:
        tops += card
    else:
        index = tops.index(card[0] - 1)
        tops = tops[:index] + card + tops[index + 1 :]
    position.set_foundations(tops)


def _draw(position: Position) -> None:
    piles, seat = position.piles, position.turn
    stock = HIDDEN_STOCK + seat if piles[HIDDEN_STOCK + seat] else KNOWN_STOCK + seat
    if not piles[stock]:
        piles[stock] = piles[WASTE + seat][::-1]
        piles[WASTE + seat] = b""
    _turn_up(piles, stock, DRAWN)
    position.shuffles = 0


def _turn_up(piles: list[Pile], source: int, target: int) -> None:
    pile = piles[source]
    kept = len(pile) - 1
    piles[source] = pile[:kept]
    piles[target] = piles[target] + pile[kept:]


def _is_stuck(position: Position, seat: int, idle: int) -> bool:
    return idle >= 1 and idle >= position.stock_size(seat) + len(position.waste(seat))
