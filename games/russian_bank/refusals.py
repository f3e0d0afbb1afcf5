"""Why a move is refused, in a player's words. No refusal names a hidden card."""

from typing import Final

from games.russian_bank.cards import BIT, NAMES, Card
from games.russian_bank.duties import Duty
from games.russian_bank.errors import IllegalMove
from games.russian_bank.fitting import SHUFFLE_LIMIT, fitting_moves, longest_run
from games.russian_bank.legality import faults
from games.russian_bank.moves import DISCARD, DRAW, PASS, REVEAL, Move
from games.russian_bank.position import Position

_NOTHING_THERE: Final = {
    "R": "your reserve is empty",
    "D": "you hold no drawn card",
    "W": "your waste is empty",
}


def refusal(position: Position, move: Move) -> IllegalMove | None:
    """Return why a move isn't legal, or None if it is."""
    struck = faults(position)
    if move in struck:
        duty, due = struck[move]
        return fault_refusal(position, duty, due)
    return misfit_refusal(position, move)


def fault_refusal(position: Position, duty: Duty, due: Move) -> IllegalMove:
    if not due.cards:
        return IllegalMove(duty.words, duty.rule)
    return IllegalMove(f"{duty.words}: {NAMES[_card_moved(position, due)]}", duty.rule)


def misfit_refusal(position: Position, move: Move) -> IllegalMove | None:
    """Return why a move doesn't fit, or None if it does."""
    if move in fitting_moves(position):
        return None
    if move.cards:
        return _about_source(position, move) or _about_target(position, move)
    if move is REVEAL:
        return IllegalMove(_about_reveal(position), "4.5")
    if move is DISCARD:
        return IllegalMove("you hold no drawn card to send to the waste", "4.3")
    if move is not DRAW and move is not PASS:
        return IllegalMove(f"{move} is only for a person at a table with Stop calls", "7")
    rule = "4.1" if move is DRAW else "4.4"
    if position.drawn is not None:
        return IllegalMove(f"play or discard the drawn card first: {NAMES[position.drawn]}", rule)
    if move is DRAW:
        return IllegalMove("your stock and your waste are both empty", rule)
    return IllegalMove("you may pass only when you have nothing left to draw", rule)


def _card_moved(position: Position, move: Move) -> Card:
    return position.piles[move.source_place[position.turn]][-move.cards]


def _about_source(position: Position, move: Move) -> IllegalMove | None:
    variant = position.variant
    pile = position.piles[move.source_place[position.turn]]
    if move.source == "W" and not variant.plays_from_waste:
        return IllegalMove(f"in {variant.title} no card is played from the waste", "2")
    if not pile:
        return IllegalMove(_NOTHING_THERE.get(move.source, f"{move.source} is empty"), "2")
    if move.is_shuffle:
        return _about_shuffle(position, move, len(pile))
    if position.spaces or move.target == "F":
        return None
    if move.source == "R" and variant.reserve_needs_space:
        words = "until a house is empty, a reserve card goes only to a foundation"
        return IllegalMove(f"{words}: {NAMES[pile[-1]]}", "3.3")
    if move.notation == "D-OR" and variant.drawn_needs_space:
        words = "until a house is empty, a drawn card can't go on the opponent's reserve"
        return IllegalMove(f"{words}: {NAMES[pile[-1]]}", "3.3")
    return None


def _about_shuffle(position: Position, move: Move, size: int) -> IllegalMove | None:
    longest = longest_run(position)
    if move.source == move.target:
        return IllegalMove(f"that card is in {move.source} already", "3.2")
    if position.shuffles >= SHUFFLE_LIMIT:
        words = f"after {SHUFFLE_LIMIT} moves in a row between houses, make a move of another kind"
        return IllegalMove(words, "4.6")
    if move.cards > size:
        return IllegalMove(f"{move.source} doesn't hold {move.cards} cards", "3.4")
    if move.cards > 1 and not position.variant.moves_runs:
        return IllegalMove(f"in {position.variant.title} cards move one at a time", "3.4")
    if move.cards > longest:
        words = f"a run of {move.cards} needs more empty houses: the limit now is {longest}"
        return IllegalMove(words, "3.4")
    if move.target_bit & position.spaces:
        return IllegalMove("moving a whole house into an empty one changes nothing", "3.5")
    return None


def _about_target(position: Position, move: Move) -> IllegalMove:
    card = NAMES[_card_moved(position, move)]
    if move.target == "F":
        return IllegalMove(f"no foundation is ready for {card}", "3.1")
    pile = position.piles[move.target_place[position.turn]]
    if not pile:
        return IllegalMove(f"{card} can't be loaded on an empty pile", "3.3")
    misfit = f"{card} doesn't go on {NAMES[pile[-1]]}"
    if move.target_bit:
        return IllegalMove(f"{misfit}: a house takes the other colour, one rank lower", "3.2")
    return IllegalMove(f"{misfit}: loading takes the same suit, one rank higher or lower", "3.3")


def _about_reveal(position: Position) -> str:
    reserve = position.reserve(position.turn)
    if not position.variant.has_reveal:
        return f"there is no reveal in {position.variant.title}"
    if not position.reserve_hidden(position.turn):
        return "your reserve has no face-down card"
    if position.revealed:
        return "you have revealed a card in this turn already"
    if position.drawn is not None:
        return f"play or discard the drawn card first: {NAMES[position.drawn]}"
    if BIT[reserve[-1]] & position.wanted:
        return f"your reserve's top fits a foundation: {NAMES[reserve[-1]]}"
    return "there is no reveal while a house is empty"
