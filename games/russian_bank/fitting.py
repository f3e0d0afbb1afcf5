"""The moves that fit a position (sections 3 and 4), before any duty strikes one out."""

from typing import Final

from games.russian_bank.cards import BIT, NEIGHBOURS, ON_FIRST, ON_SECOND, Card, fitting_on
from games.russian_bank.moves import (
    DISCARD,
    DRAW,
    OF_DRAWN,
    OF_HOUSE,
    OF_RESERVE,
    OF_WASTE,
    PASS,
    REVEAL,
    Move,
    Source,
    subsets,
)
from games.russian_bank.places import (
    DRAWN,
    HIDDEN_RESERVE,
    HIDDEN_STOCK,
    KNOWN_STOCK,
    RESERVE,
    WASTE,
)
from games.russian_bank.position import Position

SHUFFLE_LIMIT: Final = 40

# A set of houses is an integer with a bit for each. These are looked up by such a set.
_HOUSES_IN: Final = subsets(OF_HOUSE)
_FILLED: Final = _HOUSES_IN[::-1]
_LONGEST_RUN: Final = bytes([(1, 2, 4, 8, 13)[min(len(spaces), 4)] for spaces in _HOUSES_IN])


def fitting_moves(position: Position) -> list[Move]:
    """Return the fitting moves: cards that leave a house first, and house-to-house moves last.

    Every move of every search comes through here, so it saves on calls rather than on lines.
    """
    piles, seat, spaces = position.piles, position.turn, position.spaces
    variant, wanted, holders = position.variant, position.wanted, position.holders
    their_reserve, their_waste = piles[RESERVE + 1 - seat], piles[WASTE + 1 - seat]
    on_reserve = NEIGHBOURS[their_reserve[-1]] if their_reserve else 0
    on_waste = NEIGHBOURS[their_waste[-1]] if their_waste else 0
    moves: list[Move] = []

    leaving = position.tops & (wanted | on_reserve | on_waste)
    while leaving:
        card = leaving.bit_length() - 1
        leaving ^= BIT[card]
        for house in _HOUSES_IN[holders[card]]:
            _add(moves, house, card, wanted, on_reserve, on_waste, 0)

    if pile := piles[RESERVE + seat]:
        card = pile[-1]
        if spaces or not variant.reserve_needs_space:
            houses = holders[ON_FIRST[card]] | holders[ON_SECOND[card]] | spaces
            _add(moves, OF_RESERVE, card, wanted, on_reserve, on_waste, houses)
        else:
            _add(moves, OF_RESERVE, card, wanted, 0, 0, 0)
    if variant.plays_from_waste and (pile := piles[WASTE + seat]):
        card = pile[-1]
        houses = holders[ON_FIRST[card]] | holders[ON_SECOND[card]] | spaces
        _add(moves, OF_WASTE, card, wanted, on_reserve, on_waste, houses)
    if pile := piles[DRAWN]:
        card = pile[-1]
        loads = on_reserve if spaces or not variant.drawn_needs_space else 0
        houses = holders[ON_FIRST[card]] | holders[ON_SECOND[card]] | spaces
        _add(moves, OF_DRAWN, card, wanted, loads, on_waste, houses)
        moves.append(DISCARD)
    else:
        _add_stock_moves(moves, position)

    if position.shuffles < SHUFFLE_LIMIT:
        if spaces:
            _add_shuffles_with_spaces(moves, position)
        else:
            _add_shuffles(moves, position.tops, holders)
    return moves


def longest_run(position: Position) -> int:
    """Return how many cards may move between houses together (3.4)."""
    return _LONGEST_RUN[position.spaces] if position.variant.moves_runs else 1


def _add(
    moves: list[Move],
    source: Source,
    card: Card,
    on_foundation: int,
    on_reserve: int,
    on_waste: int,
    houses: int,
) -> None:
    """Add a card's moves, given the set of cards that each pile takes, and the open houses."""
    bit = BIT[card]
    if bit & on_foundation:
        moves.append(source.to_foundation)
    if bit & on_reserve:
        moves.append(source.to_reserve)
    if bit & on_waste:
        moves.append(source.to_waste)
    if houses:
        moves.extend(source.to_houses[houses])


def _add_stock_moves(moves: list[Move], position: Position) -> None:
    piles, seat = position.piles, position.turn
    if position.variant.has_reveal and _can_reveal(position):
        moves.append(REVEAL)
    if piles[HIDDEN_STOCK + seat] or piles[KNOWN_STOCK + seat] or piles[WASTE + seat]:
        moves.append(DRAW)
    else:
        moves.append(PASS)


def _can_reveal(position: Position) -> bool:
    if position.revealed or position.spaces or not position.piles[HIDDEN_RESERVE + position.turn]:
        return False
    return not BIT[position.piles[RESERVE + position.turn][-1]] & position.wanted


def _add_shuffles(moves: list[Move], tops: int, holders: list[int]) -> None:
    movable = tops & fitting_on(tops)
    while movable:
        card = movable.bit_length() - 1
        movable ^= BIT[card]
        for house in _HOUSES_IN[holders[card]]:
            moves.extend(house.to_houses[holders[ON_FIRST[card]] | holders[ON_SECOND[card]]])


def _add_shuffles_with_spaces(moves: list[Move], position: Position) -> None:
    piles, spaces, holders = position.piles, position.spaces, position.holders
    longest = longest_run(position)
    for house in _FILLED[spaces]:
        pile = piles[house.place]
        card = pile[-1]
        takers = holders[ON_FIRST[card]] | holders[ON_SECOND[card]]
        if len(pile) > 1:
            moves.extend(house.to_houses[takers | spaces])
            if longest > 1:
                _add_runs(moves, position, house, longest)
        elif takers:  # 3.5
            moves.extend(house.to_houses[takers])


def _add_runs(moves: list[Move], position: Position, house: Source, longest: int) -> None:
    pile, holders = position.piles[house.place], position.holders
    size, cards = len(pile), 2
    while cards <= size and cards <= longest:
        card, runs = pile[-cards], house.runs[cards - 2]
        takers = holders[ON_FIRST[card]] | holders[ON_SECOND[card]]
        for target in _HOUSES_IN[takers | position.spaces if cards < size else takers]:
            moves.append(runs[target.place])
        cards += 1
