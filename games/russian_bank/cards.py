"""Cards as small integers, piles as bytes, and tables of what goes on what."""

from collections.abc import Iterable
from typing import Final, TypeAlias

Card: TypeAlias = int
"""A card's place in a new pack: 0 is the ace of clubs, 51 the king of spades."""

Pile: TypeAlias = bytes
"""Cards, bottom first. Piles never change, so positions share them and they hash quickly."""

PACK: Final = bytes(range(52))
NAMES: Final = [rank + suit for suit in "CDHS" for rank in "A23456789TJQK"]
RANK: Final = bytes([card % 13 + 1 for card in PACK])
IS_RED: Final = [name[1] in "DH" for name in NAMES]

# The two cards that a card goes on in a house. A king goes on NO_CARD, which is nowhere.
NO_CARD: Final = 52
ON_FIRST: Final = bytes(
    [RANK[card] + (0 if IS_RED[card] else 13) if RANK[card] < 13 else NO_CARD for card in PACK]
)
ON_SECOND: Final = bytes(
    [RANK[card] + (39 if IS_RED[card] else 26) if RANK[card] < 13 else NO_CARD for card in PACK]
)

# A set of cards is an integer with a bit for each.
BIT: Final = [1 << card for card in PACK]
ACES: Final = sum(BIT[card] for card in PACK if RANK[card] == 1)
NEXT_IN_SUIT: Final = [BIT[card + 1] if RANK[card] < 13 else 0 for card in PACK]
NEIGHBOURS: Final = [NEXT_IN_SUIT[card] | (BIT[card - 1] if RANK[card] > 1 else 0) for card in PACK]

_BY_NAME: Final = {name: card for card, name in enumerate(NAMES)}


def fitting_on(tops: int) -> int:
    """Return the set of cards that go on one of these in a house."""
    red = (tops >> 1 | tops >> 40) & 0xFFF  # the ranks below those of the clubs and the spades
    black = (tops >> 14 | tops >> 27) & 0xFFF
    return black | red << 13 | red << 26 | black << 39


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
