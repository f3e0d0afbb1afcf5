"""The moves that fit a position (sections 3 and 4), before any duty strikes one out."""

from typing import Final

from games.russian_bank.cards import BIT, NEIGHBOURS, SHADE, SHADE_TAKEN, SHADES, Card, Pile
from games.russian_bank.moves import (
    DISCARD,
    DRAW,
    OF_DRAWN,
    OF_HOUSE,
    OF_RESERVE,
    OF_WASTE,
    PASS,
    REVEAL,
    RUNS,
    Move,
    Source,
)
from games.russian_bank.places import (
    DRAWN,
    HIDDEN_RESERVE,
    HIDDEN_STOCK,
    HOUSES,
    HOUSES_IN,
    KNOWN_STOCK,
    RESERVE,
    WASTE,
)
from games.russian_bank.position import Position

SHUFFLE_LIMIT: Final = 40
_LONGEST_RUN: Final = [(1, 2, 4, 8, 13)[min(len(spaces), 4)] for spaces in HOUSES_IN]


def fitting_moves(position: Position) -> list[Move]:
    """Return the fitting moves: the player's own cards first, and house-to-house moves last."""
    piles, seat, spaces = position.piles, position.turn, position.spaces
    variant, wanted = position.variant, position.wanted
    takers = _takers(piles)
    their_reserve, their_waste = piles[RESERVE + 1 - seat], piles[WASTE + 1 - seat]
    on_reserve = NEIGHBOURS[their_reserve[-1]] if their_reserve else 0
    on_waste = NEIGHBOURS[their_waste[-1]] if their_waste else 0
    moves: list[Move] = []

    if pile := piles[RESERVE + seat]:
        card = pile[-1]
        if spaces or not variant.reserve_needs_space:
            houses = takers[SHADE[card]] | spaces
            _add(moves, OF_RESERVE, card, wanted, on_reserve, on_waste, houses)
        else:
            _add(moves, OF_RESERVE, card, wanted, 0, 0, 0)
    if pile := piles[DRAWN]:
        card = pile[-1]
        loads = on_reserve if spaces or not variant.drawn_needs_space else 0
        _add(moves, OF_DRAWN, card, wanted, loads, on_waste, takers[SHADE[card]] | spaces)
    if variant.plays_from_waste and (pile := piles[WASTE + seat]):
        card = pile[-1]
        _add(moves, OF_WASTE, card, wanted, on_reserve, on_waste, takers[SHADE[card]] | spaces)
    leaves = wanted | on_reserve | on_waste
    for house in range(HOUSES):
        if (pile := piles[house]) and BIT[pile[-1]] & leaves:
            _add(moves, OF_HOUSE[house], pile[-1], wanted, on_reserve, on_waste, 0)

    _add_stock_moves(moves, position)
    if position.shuffles < SHUFFLE_LIMIT:
        _add_shuffles(moves, position, takers)
    return moves


def longest_run(position: Position) -> int:
    """Return how many cards may move between houses together (3.4)."""
    return _LONGEST_RUN[position.spaces] if position.variant.moves_runs else 1


def _takers(piles: list[Pile]) -> list[int]:
    """Return for each shade of card the set of houses whose top takes it."""
    takers = [0] * SHADES
    for house in range(HOUSES):
        if pile := piles[house]:
            takers[SHADE_TAKEN[pile[-1]]] |= 1 << house
    return takers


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
    for house in HOUSES_IN[houses]:
        moves.append(source.to_house[house])


def _add_stock_moves(moves: list[Move], position: Position) -> None:
    piles, seat = position.piles, position.turn
    if piles[DRAWN]:
        moves.append(DISCARD)
        return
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


def _add_shuffles(moves: list[Move], position: Position, takers: list[int]) -> None:
    piles, spaces = position.piles, position.spaces
    longest = longest_run(position)
    for house in range(HOUSES):
        pile = piles[house]
        size = len(pile)
        for above in range(min(size, longest)):
            houses = takers[SHADE[pile[size - 1 - above]]]
            if above + 1 < size:  # 3.5
                houses |= spaces
            for target in HOUSES_IN[houses]:
                moves.append(RUNS[house][above][target])
