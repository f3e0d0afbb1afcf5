"""The duties of section 5: each names the kinds of move that are due, and those they bar."""

from dataclasses import dataclass
from typing import Final

from games.russian_bank.kinds import (
    DISCARDING,
    DRAW_FOR_SPACE,
    DRAWING,
    FROM_DRAWN,
    FROM_RESERVE,
    INTO_SPACE,
    PASSING,
    REVEALING,
    TO_FOUNDATION,
    TO_HOUSE,
    TO_OPPONENT,
)


@dataclass(frozen=True)
class Duty:
    """While a move of a kind in `due` is left, the other kinds in `bars` are struck out."""

    rule: str
    words: str
    due: int
    bars: int


def _before_all_else(rule: str, words: str, due: int) -> Duty:
    return Duty(rule, words, due, bars=~due)


FILL_SPACES: Final = _before_all_else(
    "5.1", "an empty house must be filled first", INTO_SPACE | DRAW_FOR_SPACE
)
RESERVE_TO_FOUNDATION: Final = _before_all_else(
    "5.2", "the reserve's foundation play comes first", FROM_RESERVE & TO_FOUNDATION
)
FOUNDATIONS_FIRST: Final = _before_all_else("5.3", "a foundation play comes first", TO_FOUNDATION)
RESERVE_TO_HOUSE: Final = Duty(
    "5.4",
    "a house comes before the opponent's piles",
    due=FROM_RESERVE & TO_HOUSE,
    bars=FROM_RESERVE & TO_OPPONENT,
)
DRAWN_TO_HOUSE: Final = Duty(
    "5.4",
    "a house comes before the opponent's piles",
    due=FROM_DRAWN & TO_HOUSE,
    bars=FROM_DRAWN & TO_OPPONENT,
)
RESERVE_BEFORE_STOCK: Final = Duty(
    "5.5", "the reserve comes before the stock", due=FROM_RESERVE, bars=DRAWING | PASSING
)
RESERVE_INTO_SPACE: Final = Duty(
    "5.6",
    "an empty house must be filled from the reserve first",
    due=FROM_RESERVE & INTO_SPACE,
    bars=DRAWING | PASSING,
)
REVEAL_FIRST: Final = Duty(
    "5.7", "the next reserve card must be revealed first", due=REVEALING, bars=DRAWING | PASSING
)
PLAY_DRAWN: Final = Duty(
    "5.8", "a drawn card that fits must be played", due=FROM_DRAWN, bars=DISCARDING
)
