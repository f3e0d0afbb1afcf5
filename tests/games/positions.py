"""Drawing the position that a test is about."""

import random

import pytest

from games.russian_bank import IllegalMove, Round, Side, card_names, parse_pile

KINGS = ["KC", "KC", "KD", "KD", "KH", "KH", "KS", "KS"]


def side(reserve="", waste="", stock="", face_down="", known_stock=""):
    """Piles are bottom first. Unless it is given a stock, a side has none."""
    return Side(*map(parse_pile, (reserve, waste, known_stock, stock, face_down)))


def position(variant, houses=(), me=None, them=None, foundations="", drawn="", **counters):
    """Seat 0 is to move. Houses that aren't drawn hold a king, and sides a few idle cards."""
    houses = [*houses, *KINGS[len(houses) :]]
    idle = side(reserve="KD", stock="KC KC")
    return Round.arrange(
        variant,
        [parse_pile(house) for house in houses],
        [me or idle, them or idle],
        foundations=parse_pile(foundations),
        drawn=parse_pile(drawn),
        **counters,
    )


def legal(table):
    return {str(move) for move in table.legal_moves()}


def fitting(table):
    return {str(move) for move in table.fitting_moves()}


def faults(table):
    return {str(move): duty.rule for move, duty in table.faults.items()}


def cards(pile):
    return " ".join(card_names(pile))


def play(table, entries):
    for entry in entries.split():
        table.play(entry)
    return table


def refusal(table, move):
    with pytest.raises(IllegalMove) as refused:
        table.play(move)
    return refused.value


def state(table):
    return table.snapshot(), table.is_over, table.calls, table.legal_moves()


def wander(table, seed):
    """Play on at random, a little short of aimlessly, and yield each move before it is played."""
    rng = random.Random(seed)
    while not table.is_over:
        moves = table.legal_moves()
        move = rng.choice([each for each in moves if not each.is_shuffle] * 3 + moves)
        yield move
        table.play(move)
