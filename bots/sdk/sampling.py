"""Turning what a seat can see into a round that can be played."""

import random

from bots.protocol import Piles, Request
from games.russian_bank import Round, Side, parse_pile, with_rules


def sample(request: Request, rng: random.Random) -> Round:
    """Return the request's position, with its unseen cards dealt at random."""
    packs = [list(parse_pile(cards)) for cards in request.unseen]
    for pack in packs:
        rng.shuffle(pack)
    # Where the packs are swapped there is one list, from which both sides take.
    sides = [_side(request.players[0], packs[0]), _side(request.players[1], packs[-1])]
    return Round.arrange(
        with_rules(request.variant, request.rules),
        [parse_pile(house) for house in request.houses],
        sides,
        foundations=parse_pile(request.foundations),
        drawn=parse_pile(request.drawn or ""),
        turn=request.seat,
        shuffles=request.shuffles,
        revealed=request.revealed,
        idle=request.idle,
        turns=request.turns,
    )


def _side(seen: Piles, unseen: list[int]) -> Side:
    return Side(
        reserve=parse_pile(seen.reserve),
        waste=parse_pile(seen.waste),
        known_stock=parse_pile(seen.stock_known),
        hidden_stock=_take(unseen, seen.stock - len(seen.stock_known)),
        hidden_reserve=_take(unseen, seen.reserve_hidden),
    )


def _take(cards: list[int], count: int) -> bytes:
    taken = bytes(cards[:count])
    del cards[:count]
    return taken
