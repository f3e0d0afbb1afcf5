"""The kinds of move that the duties tell apart. A set of kinds is an integer with a bit for each.

The first sixteen bits are a grid: four for each source, one of them for each target.
"""

from typing import Final

FROM_RESERVE: Final = 0x000F
FROM_DRAWN: Final = 0x00F0
FROM_WASTE: Final = 0x0F00
FROM_HOUSE: Final = 0xF000

TO_FOUNDATION: Final = 0x1111
TO_OPPONENT: Final = 0x2222
ONTO_HOUSE: Final = 0x4444
INTO_SPACE: Final = 0x8888  # a space is an empty house
TO_HOUSE: Final = ONTO_HOUSE | INTO_SPACE

PLAIN_DRAW: Final = 1 << 16
DRAW_FOR_SPACE: Final = 1 << 17  # while a house and the player's reserve are both empty
DRAWING: Final = PLAIN_DRAW | DRAW_FOR_SPACE
DISCARDING: Final = 1 << 18
PASSING: Final = 1 << 19
REVEALING: Final = 1 << 20

# Where they fill a space, these moves are of the next kind up.
SEEKS_SPACE: Final = ONTO_HOUSE | PLAIN_DRAW
