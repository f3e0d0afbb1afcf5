"""Cards as small integers, piles as bytes, and tables of what goes on what."""

from collections.abc import Iterable
from typing import Final, TypeAlias

Card: TypeAlias = int
"""A card's place in a new pack: 0 is the ace of clubs, 51 the king of spades."""

Pile: TypeAlias = bytes
"""Cards, bottom first. Piles never change, so positions share them and they hash quickly."""

PACK: Final = bytes(range(52))
NAMES: Final = [rank + suit for suit in "CDHS" for rank in "A23456789TJQK"]
RANK: Final = [card % 13 + 1 for card in PACK]
SUIT: Final = [card // 13 for card in PACK]
IS_RED: Final = [name[1] in "DH" for name in NAMES]

# Houses care only about rank and colour, which together are a card's shade.
SHADES: Final = 28
SHADE: Final = [2 * RANK[card] + IS_RED[card] for card in PACK]
SHADE_TAKEN: Final = [(shade - 2) ^ 1 for shade in SHADE]

# A set of cards is an integer with a bit for each.
BIT: Final = [1 << card for card in PACK]
ACES: Final = sum(BIT[card] for card in PACK if RANK[card] == 1)
NEXT_IN_SUIT: Final = [BIT[card + 1] if RANK[card] < 13 else 0 for card in PACK]
NEIGHBOURS: Final = [NEXT_IN_SUIT[card] | (BIT[card - 1] if RANK[card] > 1 else 0) for card in PACK]

_BY_NAME: Final = {name: card for card, name in enumerate(NAMES)}


def card_name(card: Card) -> str:
    """Return a card's name, such as `TH`."""
    return NAMES[card]


def card_names(pile: Pile) -> tuple[str, ...]:
    """Return the names of a pile's cards, bottom first."""
    return tuple([NAMES[card] for card in pile])


def parse_pile(names: Iterable[str]) -> Pile:
    """Return the pile of these cards, given as `"9S 8H"` or `["9S", "8H"]`."""
    try:
        return bytes([_BY_NAME[n] for n in (names.split() if isinstance(names, str) else names)])
    except KeyError as error:
        raise ValueError(f"{error} is not a card: the ten of hearts is 'TH'") from None
