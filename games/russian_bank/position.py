"""Where the cards lie and how the counters stand, with no knowledge of the moves."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from games.russian_bank.cards import ACES, NEXT_IN_SUIT, Card, Pile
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
from games.russian_bank.variants import Variant

Snapshot: TypeAlias = tuple[list[Pile], int, int, int, int, bool, int, int, int]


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

    def __init__(self, variant: Variant, piles: list[Pile], turn: int) -> None:
        self.variant = variant
        self.piles = piles
        self.turn = turn
        self.shuffles = 0  # 4.6
        self.revealed = False  # 4.5
        self.idle0 = 0  # 6.2
        self.idle1 = 0
        self.turns = 0
        self.is_over = False
        # These two follow from the piles, and are kept up to date because every move needs them.
        self.spaces = sum([1 << house for house in range(HOUSES) if not piles[house]])
        self.wanted = wanted_by(piles[FOUNDATIONS])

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
        return 2 * reserve + self.stock_size(seat) + len(self.waste(seat)) + drawn

    def unseen(self) -> list[Pile]:
        """Return the hidden cards in pack order: of each seat, or of both if packs are swapped."""
        piles = self.piles
        hidden = [piles[HIDDEN_RESERVE + seat] + piles[HIDDEN_STOCK + seat] for seat in (0, 1)]
        if self.variant.swaps_packs:
            hidden = [hidden[0] + hidden[1]]
        return [bytes(sorted(cards)) for cards in hidden]

    def key(self) -> bytes:
        """Return what a search tells positions apart by.

        Neither the order of the houses and the foundations counts, nor the counters of 4.6 and 6.2.
        """
        parts = self.piles[:HOUSES]
        parts.sort()
        parts += self.piles[DRAWN:]
        parts.append(bytes([*sorted(self.piles[FOUNDATIONS]), self.turn, self.revealed]))
        return b"\xff".join(parts)

    def snapshot(self) -> Snapshot:
        """Return what `restore` needs to bring back this position, in a round that isn't over."""
        return (
            self.piles.copy(),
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
        self.is_over = False


def wanted_by(foundations: Pile) -> int:
    """Return the set of cards that fit a foundation."""
    wanted = ACES
    for top in foundations:
        wanted |= NEXT_IN_SUIT[top]
    return wanted
