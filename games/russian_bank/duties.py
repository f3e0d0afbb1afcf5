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
    """While a move of a kind in `due` is left, the other kinds in `bars` are struck out.

    `words` tell a player why a move was refused. `statement` is the rule, for the rules page.
    """

    rule: str
    words: str
    due: int
    bars: int
    statement: str

    def __post_init__(self) -> None:
        if self.due & self.bars:
            raise ValueError(f"duty {self.rule} bars a move that is due, so none may be left")


FILL_SPACES: Final = Duty(
    "5.1",
    "an empty house must be filled first",
    due=INTO_SPACE | DRAW_FOR_SPACE,
    bars=~(INTO_SPACE | DRAW_FOR_SPACE),
    statement="Fill an empty house before anything else. With no reserve left, you may draw for it",
)
RESERVE_TO_FOUNDATION: Final = Duty(
    "5.2",
    "the reserve's foundation play comes first",
    due=FROM_RESERVE & TO_FOUNDATION,
    bars=~(FROM_RESERVE & TO_FOUNDATION),
    statement="If your reserve card fits a foundation, play it there before anything else",
)
FOUNDATIONS_FIRST: Final = Duty(
    "5.3",
    "a foundation play comes first",
    due=TO_FOUNDATION,
    bars=~TO_FOUNDATION,
    statement="Make any move to a foundation before other moves",
)
RESERVE_TO_HOUSE: Final = Duty(
    "5.4",
    "a house comes before the opponent's piles",
    due=FROM_RESERVE & TO_HOUSE,
    bars=FROM_RESERVE & TO_OPPONENT,
    statement="If your reserve card fits a house, you may not load it on the opponent",
)
DRAWN_TO_HOUSE: Final = Duty(
    "5.4",
    "a house comes before the opponent's piles",
    due=FROM_DRAWN & TO_HOUSE,
    bars=FROM_DRAWN & TO_OPPONENT,
    statement="If your drawn card fits a house, you may not load it on the opponent",
)
RESERVE_BEFORE_STOCK: Final = Duty(
    "5.5",
    "the reserve comes before the stock",
    due=FROM_RESERVE,
    bars=DRAWING | PASSING,
    statement="While your reserve card can move, you may not draw or pass",
)
RESERVE_INTO_SPACE: Final = Duty(
    "5.6",
    "an empty house must be filled from the reserve first",
    due=FROM_RESERVE & INTO_SPACE,
    bars=DRAWING | PASSING,
    statement="While your reserve card can fill an empty house, you may not draw or pass",
)
REVEAL_FIRST: Final = Duty(
    "5.7",
    "the next reserve card must be revealed first",
    due=REVEALING,
    bars=DRAWING | PASSING,
    statement="While you can reveal, you may not draw or pass",
)
PLAY_DRAWN: Final = Duty(
    "5.8",
    "a drawn card that fits must be played",
    due=FROM_DRAWN,
    bars=DISCARDING,
    statement="A drawn card that can be played may not go to the waste",
)
