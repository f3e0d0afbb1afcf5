"""Where each pile lies in a position's list of piles. The houses are 0 to 7."""

from typing import Final

HOUSES: Final = 8
FOUNDATIONS: Final = 8  # the top card of each, in the order they were started
DRAWN: Final = 9  # at most one card, which belongs to the seat to move

# Each seat has one of these, at the place plus the seat.
RESERVE: Final = 10  # its face-up cards
WASTE: Final = 12
KNOWN_STOCK: Final = 14  # a stock that is a turned-over waste
HIDDEN_STOCK: Final = 16  # the stock as it was dealt
HIDDEN_RESERVE: Final = 18

PLACES: Final = 20
