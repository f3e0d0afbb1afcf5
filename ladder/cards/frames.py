"""A frame is one entry of a match's record and the position after it, with no hidden cards."""

from typing import NotRequired, TypedDict

from games.russian_bank import Move, Round, card_name, card_names
from games.russian_bank.moves import HOUSE_NAMES

PILE_WORDS = {
    "R": "the reserve",
    "W": "the waste",
    "F": "a foundation",
    "OR": "the opponent's reserve",
    "OW": "the opponent's waste",
} | {name: f"house {number}" for number, name in enumerate(HOUSE_NAMES, 1)}
_DESCRIPTIONS = {
    "draw": "drew {card}",
    "discard": "sent {card} to the waste",
    "reveal": "revealed {card}",
    "pass": "passed",
    "misplay": "tried a move that doesn't fit, which ends the turn",
    "stop0": "called Stop",
    "stop1": "called Stop",
}


class Side(TypedDict):
    reserve: list[str]
    reserve_hidden: int
    stock: int
    waste: list[str]
    count: int


class Position(TypedDict):
    houses: list[list[str]]
    foundations: list[str]
    drawn: str | None
    sides: list[Side]
    turn: int


class UpheldFault(TypedDict):
    """Whose fault it was, the duty that it broke, and the move that was due."""

    seat: int
    rule: str
    words: str
    due: str


class ScoreRow(TypedDict):
    label: str
    cells: list[str]
    is_total: bool


class Ending(TypedDict):
    """How a round was scored. `rows` show that sum as a table, with a cell for each seat."""

    round: int
    went_out: int | None
    reserves: list[int]
    counts: list[int]
    bonus: int
    points: list[int]
    scores: list[int]
    rows: NotRequired[list[ScoreRow]]


class Notice(TypedDict):
    """What one viewer is told about a Stop call or a misplay."""

    title: str
    text: str


class Frame(TypedDict):
    """`entry` counts through the match and `number` through the round. A deal has no `move`."""

    entry: int
    round: int
    number: int
    seat: int | None
    move: str | None
    text: str
    sentence: NotRequired[str]  # `text`, with the ruling on a Stop call or a fault
    notice: NotRequired[Notice | None]
    missed: UpheldFault | None
    calls_left: NotRequired[list[int]]  # the wrong calls that each seat may still make
    ending: Ending | None
    scores: list[int]
    position: Position


def position_of(round_: Round) -> Position:
    return Position(
        houses=[list(card_names(house)) for house in round_.houses],
        foundations=list(card_names(round_.foundations)),
        drawn=None if round_.drawn is None else card_name(round_.drawn),
        sides=[_side(round_, 0), _side(round_, 1)],
        turn=round_.turn,
    )


def describe_move(move: Move, card: str | None) -> str:
    """What a player did, as words that follow their name."""
    if not move.cards:
        return _DESCRIPTIONS[move.notation].format(card=card)
    if move.source == "D":
        return f"moved the drawn {card} to {PILE_WORDS[move.target]}"
    cards = card if move.cards == 1 else f"{card} and {move.cards - 1} more"
    return f"moved {cards} from {PILE_WORDS[move.source]} to {PILE_WORDS[move.target]}"


def upheld_fault(round_: Round) -> UpheldFault | None:
    if (fault := round_.upheld) is None:
        return None
    return UpheldFault(seat=fault.seat, rule=fault.duty.rule, words=fault.words, due=str(fault.due))


def ending_of(round_: Round, number: int, scores: tuple[int, int]) -> Ending:
    return Ending(
        round=number,
        went_out=round_.winner,
        reserves=[len(round_.reserve(seat)) + round_.reserve_hidden(seat) for seat in (0, 1)],
        counts=[round_.count(0), round_.count(1)],
        bonus=round_.bonus,
        points=list(round_.points),
        scores=list(scores),
    )


def _side(round_: Round, seat: int) -> Side:
    return Side(
        reserve=list(card_names(round_.reserve(seat))),
        reserve_hidden=round_.reserve_hidden(seat),
        stock=round_.stock_size(seat),
        waste=list(card_names(round_.waste(seat))),
        count=round_.count(seat),
    )
