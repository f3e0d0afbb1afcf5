"""A run as single moves, in Russian Bank."""

import pytest

from games.russian_bank import Move, Round, Side, card_names, parse_pile
from ladder.cards import runs, snapshots

LONG = "KS QH JS TH 9S 8H 7S 6H 5S"


def position(variant="russian-bank", empty=0, stop_calls=True):
    houses = [LONG, "KC", "JC", "9C", "7C", "KD", "KD", "KH"][: 8 - empty] + [""] * empty
    sides = [Side(reserve=parse_pile("2C"))] * 2
    return Round.arrange(variant, list(map(parse_pile, houses)), sides, stop_calls=stop_calls)


@pytest.mark.parametrize(("empty", "run"), [(1, "H1-H5x2"), (2, "H1-H4x4"), (3, "H1-H2x8")])
def test_each_empty_house_doubles_the_run(empty, run):
    move, round_ = Move.parse(run), position(empty=empty)
    assert move not in runs.possible(position(empty=empty - 1))
    assert move in runs.possible(round_)
    for single in runs.single_moves(round_, move):
        round_.play(single)
    houses = [card_names(house) for house in round_.houses]
    assert list(houses[int(move.target[1]) - 1][1:]) == LONG.split()[-move.cards :]
    assert houses.count(()) == empty


def test_without_stop_calls_a_run_is_offered_only_if_each_move_is_legal():
    assert Move.parse("H1-H5x2") in runs.possible(position(empty=1, stop_calls=False))
    assert Move.parse("H1-H5x2") not in runs.possible(position(empty=2, stop_calls=False))


def test_whatever_a_duty_bars_is_explained_before_it_is_tried():
    choices = snapshots.choices_at(position(empty=2, stop_calls=False), is_bot=False)
    assert set(choices["faults"]) >= {"H1-H5x2", "H1-H4x4"}
    assert all("an empty house must be filled" in choices["why_not"][f] for f in choices["faults"])
    assert choices["why_not"]["H1-H5x2"].startswith("a run moves card by card")


@pytest.mark.parametrize(("run", "rule"), [("H1-H5x2", "5.1"), ("H1-H2x2", "3.2")])
def test_a_duty_is_blamed_only_for_a_run_that_fits(run, rule):
    round_ = position(empty=2, stop_calls=False)
    assert runs.refusal_of(round_, runs.single_moves(round_, Move.parse(run))).rule == rule


def test_a_variant_that_moves_runs_needs_no_gesture():
    assert runs.possible(position("crapette", empty=2)) == []
