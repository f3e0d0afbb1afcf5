"""What everyone can see of a round, by the cards' names."""

from typing import TypeAlias

from games.russian_bank.cards import Pile, card_names
from games.russian_bank.places import (
    DRAWN,
    FOUNDATIONS,
    HIDDEN_STOCK,
    HOUSES,
    KNOWN_STOCK,
    PLACES,
    RESERVE,
    WASTE,
)
from games.russian_bank.round import Round

Names: TypeAlias = tuple[str, ...]


class Sight:
    """A move changes few piles, so each look names only those that differ from the last look."""

    def __init__(self) -> None:
        self._piles: list[Pile | None] = [None] * PLACES
        self._names: list[Names] = [()] * HIDDEN_STOCK
        self._unseen: list[Names] = []

    def look(self, table: Round) -> None:
        """Take in a position, which the other methods then describe."""
        self._table = table
        has_turned_up = False
        for place, pile in enumerate(table.piles):
            if pile is not self._piles[place]:
                self._piles[place] = pile
                if place < HIDDEN_STOCK:
                    self._names[place] = card_names(pile)
                else:
                    has_turned_up = True
        if has_turned_up:
            self._unseen = [card_names(cards) for cards in table.unseen()]

    def houses(self) -> list[Names]:
        return self._names[:HOUSES]

    def foundations(self) -> Names:
        return self._names[FOUNDATIONS]

    def drawn(self) -> str | None:
        names = self._names[DRAWN]
        return names[0] if names else None

    def side(self, seat: int) -> tuple[Names, int, int, Names, Names]:
        """Return a seat's reserve, its hidden cards, its stock's size, known stock and waste."""
        table, names = self._table, self._names
        return (
            names[RESERVE + seat],
            table.reserve_hidden(seat),
            table.stock_size(seat),
            names[KNOWN_STOCK + seat],
            names[WASTE + seat],
        )

    def unseen(self) -> list[Names]:
        return self._unseen.copy()

    def legal(self) -> list[str]:
        return [move.notation for move in self._table.legal_moves()]
