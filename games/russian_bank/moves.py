"""Moves and their notation (section 2). Each is made once, so they compare by identity."""

from typing import Final, TypeVar

from games.russian_bank import kinds
from games.russian_bank.errors import MalformedMove
from games.russian_bank.places import DRAWN, FOUNDATIONS, HOUSES, PLACES, RESERVE, WASTE

_Item = TypeVar("_Item")

HOUSE_NAMES: Final = [f"H{house + 1}" for house in range(HOUSES)]
_PLACES: Final = {name: (house, house) for house, name in enumerate(HOUSE_NAMES)} | {
    "R": (RESERVE, RESERVE + 1),
    "D": (DRAWN, DRAWN),
    "W": (WASTE, WASTE + 1),
    "F": (FOUNDATIONS, FOUNDATIONS),
    "OR": (RESERVE + 1, RESERVE),
    "OW": (WASTE + 1, WASTE),
    "": (PLACES, PLACES),
}
_KINDS_BY_INITIAL: Final = {
    "R": kinds.FROM_RESERVE,
    "D": kinds.FROM_DRAWN,
    "W": kinds.FROM_WASTE,
    "F": kinds.TO_FOUNDATION,
    "O": kinds.TO_OPPONENT,
}
_BY_NOTATION: Final[dict[str, "Move"]] = {}


class Move:
    """An entry of a round. Get one from `Round.legal_moves()` or `Move.parse()`.

    `source` and `target` are the two halves of `SRC-DST`, and empty for a move such as `draw`.
    `cards` is how many go from one to the other. A shuffle goes from house to house.
    """

    def __init__(
        self, notation: str, kind: int, source: str = "", target: str = "", cards: int = 0
    ) -> None:
        self.notation: Final = notation
        self.kind: Final = kind
        self.source: Final = source
        self.target: Final = target
        self.cards: Final = cards
        self.is_shuffle: Final = kind == kinds.FROM_HOUSE & kinds.ONTO_HOUSE
        self.source_place: Final = bytes(_PLACES[source])  # for each seat
        self.target_place: Final = bytes(_PLACES[target])
        self.target_bit: Final = 1 << self.target_place[0] if kind & kinds.SEEKS_SPACE else 0
        self.kind_at_space: Final = kind << 1

    @staticmethod
    def parse(text: str) -> "Move":
        """Return the move with this notation. Case and padding don't matter."""
        move = _BY_NOTATION.get(text) or _BY_LOWER_CASE.get(text.strip().lower())
        if move is None:
            shown = text if len(text) <= 40 else text[:40] + "..."
            raise MalformedMove(f"{shown!r} is not a move: moves look like R-H3, H2-H5x3 or draw")
        return move

    def __str__(self) -> str:
        return self.notation

    def __repr__(self) -> str:
        return f"<Move {self.notation}>"

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return Move.parse, (self.notation,)


def _word(notation: str, kind: int = 0) -> Move:
    return _BY_NOTATION.setdefault(notation, Move(notation, kind))


def _transfer(source: str, target: str, cards: int = 1) -> Move:
    notation = f"{source}-{target}x{cards}" if cards > 1 else f"{source}-{target}"
    kind = _KINDS_BY_INITIAL.get(source[0], kinds.FROM_HOUSE)
    kind &= _KINDS_BY_INITIAL.get(target[0], kinds.ONTO_HOUSE)
    return _BY_NOTATION.setdefault(notation, Move(notation, kind, source, target, cards))


def subsets(items: list[_Item]) -> list[list[_Item]]:
    """Return the items that each set picks out, where a set is an integer with a bit an item."""
    picked: list[list[_Item]] = [[]]
    for item in items:
        picked += [[*fewer, item] for fewer in picked]
    return picked


class Source:
    """The moves from one pile, ready for the move generator to pick from."""

    def __init__(self, name: str) -> None:
        self.place: Final = _PLACES[name][0]
        self.to_foundation: Final = _transfer(name, "F")
        self.to_reserve: Final = _transfer(name, "OR")
        self.to_waste: Final = _transfer(name, "OW")
        self.to_houses: Final = subsets([_transfer(name, house) for house in HOUSE_NAMES])
        self.runs: Final = [  # by the number of cards less two, and the target
            [_transfer(name, house, cards) for house in HOUSE_NAMES]
            for cards in range(2, 14 if name in HOUSE_NAMES else 2)
        ]


DRAW: Final = _word("draw", kinds.PLAIN_DRAW)
DISCARD: Final = _word("discard", kinds.DISCARDING)
PASS: Final = _word("pass", kinds.PASSING)
REVEAL: Final = _word("reveal", kinds.REVEALING)
MISPLAY: Final = _word("misplay")
STOPS: Final = [_word("stop0"), _word("stop1")]

OF_RESERVE: Final = Source("R")
OF_DRAWN: Final = Source("D")
OF_WASTE: Final = Source("W")
OF_HOUSE: Final = [Source(house) for house in HOUSE_NAMES]

ALL_MOVES: Final = tuple(_BY_NOTATION.values())
_BY_LOWER_CASE: Final = {move.notation.lower(): move for move in ALL_MOVES}
