"""What everyone can see of a round, in the protocol's words.

A move changes two piles at most, so nearly all of a request is remembered from the last one.
"""

from functools import lru_cache

from bots.protocol import Piles
from games.russian_bank import Round, card_names
from games.russian_bank.cards import Pile
from games.russian_bank.places import RESERVE

names = lru_cache(maxsize=1024)(card_names)


def players_seen(table: Round) -> tuple[Piles, Piles]:
    piles = table.piles
    return _side_seen(*piles[RESERVE::2]), _side_seen(*piles[RESERVE + 1 :: 2])


@lru_cache(maxsize=64)
def _side_seen(
    reserve: Pile, waste: Pile, known_stock: Pile, hidden_stock: Pile, hidden_reserve: Pile
) -> Piles:
    stock = len(hidden_stock) + len(known_stock)
    return Piles(names(reserve), len(hidden_reserve), stock, names(known_stock), names(waste))
