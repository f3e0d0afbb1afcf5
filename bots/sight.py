"""What everyone can see of a round, in the protocol's words.

A move changes two piles at most, so much of a request is remembered from the last one.
"""

from functools import lru_cache

from bots.protocol import Cards, Piles
from games.russian_bank import Round, card_names
from games.russian_bank.cards import Pile
from games.russian_bank.places import HIDDEN_STOCK, RESERVE


class Unseen:
    """The hidden cards of one match, sorted and named again only when one has been turned up."""

    def __init__(self) -> None:
        self._hidden: list[Pile] = []
        self._names: list[Cards] = []

    def at(self, table: Round) -> list[Cards]:
        hidden = table.piles[HIDDEN_STOCK:]
        if hidden != self._hidden:
            self._hidden, self._names = hidden, list(map(card_names, table.unseen()))
        return self._names.copy()


def players_seen(table: Round) -> tuple[Piles, Piles]:
    piles = table.piles
    return _side_seen(*piles[RESERVE::2]), _side_seen(*piles[RESERVE + 1 :: 2])


@lru_cache(maxsize=64)
def _side_seen(
    reserve: Pile, waste: Pile, known_stock: Pile, hidden_stock: Pile, hidden_reserve: Pile
) -> Piles:
    stock = len(hidden_stock) + len(known_stock)
    return Piles(
        card_names(reserve), len(hidden_reserve), stock, card_names(known_stock), card_names(waste)
    )
