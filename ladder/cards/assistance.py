"""What a table without Stop calls points out to a person, or offers to play for them."""

from typing import TypedDict

from games.russian_bank import Move, Round, card_name, legality
from games.russian_bank.moves import DISCARD, DRAW, HOUSE_NAMES, PASS
from ladder.cards.frames import PILE_WORDS

MAX_SHORTCUTS = 3


class Due(TypedDict):
    """A move that a duty requires before the turn can go on, and the reason."""

    move: str
    sentence: str


class Shortcut(TypedDict):
    """A move that the page offers as a button. `sentence` is its whole label."""

    move: str
    card: str
    place: str
    sentence: str


def due_move(round_: Round) -> Due | None:
    faults = {} if round_.is_over else legality.faults(round_)
    for barred in (DISCARD, DRAW, PASS):
        if barred in faults:
            sentence = f"A move is compulsory, because {round_.why_not(barred)}."
            return Due(move=str(faults[barred][1]), sentence=sentence)
    return None


def shortcuts(round_: Round) -> list[Shortcut]:
    """The first few legal moves of a card, other than between houses. The player's own go first."""
    empty = [name for name, house in zip(HOUSE_NAMES, round_.houses, strict=True) if not house]
    moves = [m for m in round_.legal_moves() if m.cards and not m.is_shuffle]
    distinct = [move for move in moves if move.target not in empty[1:]]
    distinct.sort(key=_own_cards_first)
    return [_shortcut(round_, move) for move in distinct[:MAX_SHORTCUTS]]


def automatic_move(round_: Round) -> str | None:
    """The move that autoplay makes, if there is nothing to decide. It never ends a turn."""
    legal = round_.legal_moves()
    if len(legal) == 1:
        return None if legal[0] in (DISCARD, PASS) else str(legal[0])
    if legal and all(move.target == "F" for move in legal):
        # With both copies of a card in sight, it matters which one goes.
        is_each_different = len(set(map(round_.card_of, legal))) == len(legal)
        return str(min(legal, key=_own_cards_first)) if is_each_different else None
    # Cards can still move between houses after a draw (rule 4.2), unless it turns the waste over.
    if [move for move in legal if not move.is_shuffle] == [DRAW] and round_.stock_size(round_.turn):
        return str(DRAW)
    return None


def _own_cards_first(move: Move) -> tuple[bool, bool]:
    return move.source != "R", move.source in HOUSE_NAMES


def _shortcut(round_: Round, move: Move) -> Shortcut:
    card = card_name(round_.piles[move.source_place[round_.turn]][-1])
    place = {"F": "foundation", "OR": "their reserve", "OW": "their waste"}.get(move.target)
    return Shortcut(
        move=str(move),
        card=card,
        place=place or PILE_WORDS[move.target],
        sentence=f"Play {card} to {PILE_WORDS[move.target]}",
    )
