"""Where the cards lie and how the counters stand, with no knowledge of the moves."""

from collections.abc import Sequence
from typing import Final, NamedTuple, TypeAlias

from games.russian_bank.cards import ACES, BIT, NEXT_IN_SUIT, NO_CARD, Card, Pile
from games.russian_bank.places import (
    DRAWN,
    FOUNDATIONS,
    HIDDEN_RESERVE,
    HIDDEN_STOCK,
    HOUSES,
    KNOWN_STOCK,
    PLACES,
    RESERVE,
    WASTE,
)
from games.russian_bank.variants import Variant

Snapshot: TypeAlias = tuple[list[Pile], list[int], int, int, int, int, int, bool, int, int, int]

_TURN_BYTES: Final = [bytes([code]) for code in range(4)]

RESERVE_CARD_COUNT: Final = 2  # what a reserve card adds to a count


class Side(NamedTuple):
    """One player's piles, each bottom first. At most one of the two stocks has cards."""

    reserve: Pile = b""
    waste: Pile = b""
    known_stock: Pile = b""
    hidden_stock: Pile = b""
    hidden_reserve: Pile = b""


def piles_of(
    houses: Sequence[Pile], foundations: Pile, drawn: Pile, sides: Sequence[Side]
) -> list[Pile]:
    """Return the piles in the order of their places."""
    if len(houses) != HOUSES or len(sides) != 2 or len(drawn) > 1:
        raise ValueError("a position has eight houses, two sides and at most one drawn card")
    return [*houses, foundations, drawn, *[side[pile] for pile in range(5) for side in sides]]


class Position:
    """The state of a round."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.piles = [b""] * PLACES
        self.turn = 0
        self.shuffles = 0  # 4.6
        self.revealed = False  # 4.5
        self.idle0 = 0  # 6.2
        self.idle1 = 0
        self.turns = 0
        self.is_over = False
        # The rest follows from the piles. It is kept up to date because every move needs it.
        self.wanted = ACES  # the set of cards that fit a foundation
        self.tops = 0  # the set of cards on top of the houses
        self.spaces = 0xFF  # the set of empty houses, with a bit for each
        self.holders = [0] * (NO_CARD + 1)  # for each card, the set of houses that it tops

    @property
    def houses(self) -> list[Pile]:
        return self.piles[:HOUSES]

    @property
    def foundations(self) -> Pile:
        """The top card of each foundation, in the order they were started."""
        return self.piles[FOUNDATIONS]

    @property
    def drawn(self) -> Card | None:
        pile = self.piles[DRAWN]
        return pile[0] if pile else None

    @property
    def idle(self) -> tuple[int, int]:
        """The turns that each seat has ended since the last progress."""
        return self.idle0, self.idle1

    def reserve(self, seat: int) -> Pile:
        """Return the face-up cards of a seat's reserve."""
        return self.piles[RESERVE + seat]

    def reserve_hidden(self, seat: int) -> int:
        """Return the number of face-down cards in a seat's reserve."""
        return len(self.piles[HIDDEN_RESERVE + seat])

    def waste(self, seat: int) -> Pile:
        return self.piles[WASTE + seat]

    def stock_size(self, seat: int) -> int:
        return len(self.piles[HIDDEN_STOCK + seat]) + len(self.piles[KNOWN_STOCK + seat])

    def stock_known(self, seat: int) -> Pile:
        """Return a stock that is a turned-over waste, with the next card last, or else nothing."""
        return self.piles[KNOWN_STOCK + seat]

    def count(self, seat: int) -> int:
        """Return 2 for each of a seat's reserve cards, and 1 for each of its others."""
        reserve = len(self.reserve(seat)) + self.reserve_hidden(seat)
        drawn = len(self.piles[DRAWN]) if seat == self.turn else 0
        others = self.stock_size(seat) + len(self.waste(seat)) + drawn
        return RESERVE_CARD_COUNT * reserve + others

    def unseen(self) -> list[Pile]:
        """Return the hidden cards in pack order: of each seat, or of both if packs are swapped."""
        piles = self.piles
        hidden = [piles[HIDDEN_RESERVE + seat] + piles[HIDDEN_STOCK + seat] for seat in (0, 1)]
        if self.variant.swaps_packs:
            hidden = [hidden[0] + hidden[1]]
        return [bytes(sorted(cards)) for cards in hidden]

    def key(self) -> bytes:
        """Return what a search tells positions apart by.

        It is the piles in the order of their places, but with the houses sorted, and then
        `turn + 2 * revealed`, all joined by the byte 255. The other counters don't come into it.
        """
        parts = self.piles[:HOUSES]
        parts.sort()
        parts.extend(self.piles[HOUSES:])
        parts.append(_TURN_BYTES[self.turn + 2 * self.revealed])
        return b"\xff".join(parts)

    def set_piles(self, piles: list[Pile]) -> None:
        for house in range(HOUSES):
            self.set_house(house, piles[house])
        self.set_foundations(piles[FOUNDATIONS])
        self.piles = piles

    def set_foundations(self, tops: Pile) -> None:
        self.piles[FOUNDATIONS] = tops
        self.wanted = ACES
        for top in tops:
            self.wanted |= NEXT_IN_SUIT[top]

    def set_house(self, house: int, pile: Pile) -> None:
        holders, bit = self.holders, 1 << house
        if old := self.piles[house]:
            top = old[-1]
            others = holders[top] = holders[top] ^ bit
            if not others:
                self.tops ^= BIT[top]
        self.piles[house] = pile
        if pile:
            top = pile[-1]
            holders[top] = holders[top] | bit
            self.tops |= BIT[top]
            self.spaces &= ~bit
        else:
            self.spaces |= bit

    def snapshot(self) -> Snapshot:
        """Return what `restore` needs to bring back this position, in a round that isn't over."""
        return (
            self.piles.copy(),
            self.holders.copy(),
            self.tops,
            self.spaces,
            self.wanted,
            self.turn,
            self.shuffles,
            self.revealed,
            self.idle0,
            self.idle1,
            self.turns,
        )

    def restore(self, snapshot: Snapshot) -> None:
        (
            piles,
            holders,
            self.tops,
            self.spaces,
            self.wanted,
            self.turn,
            self.shuffles,
            self.revealed,
            self.idle0,
            self.idle1,
            self.turns,
        ) = snapshot
        self.piles = piles.copy()
        self.holders = holders.copy()
        self.is_over = False
