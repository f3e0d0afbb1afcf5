"""Section 5, and the words with which a move is refused."""

import re

import pytest

from tests.games.positions import faults, legal, position, refusal, side, state


def test_5_1_an_empty_house_is_filled_even_before_a_foundation_play():
    table = position("russian-bank", ["", "AS"])
    assert (legal(table), faults(table)) == ({"R-H1"}, {"H2-F": "5.1", "draw": "5.1"})


def test_5_1_without_a_reserve_drawing_is_a_way_to_fill_it():
    table = position("russian-bank", ["", "AS"], me=side(stock="5C"))
    assert (legal(table), faults(table)) == ({"draw"}, {"H2-F": "5.1"})


def test_5_2_the_reserve_goes_to_a_foundation_before_any_other_card():
    table = position("crapette", ["AS"], me=side(reserve="AH", stock="5C"))
    assert (legal(table), faults(table)) == ({"R-F"}, {"H1-F": "5.2", "draw": "5.2"})


def test_5_3_foundations_come_first_but_not_in_crapo():
    assert faults(position("crapette", ["AS"])) == {"draw": "5.3"}
    assert faults(position("crapo", ["AS"])) == {}


def test_5_4_a_house_comes_before_the_opponents_piles():
    them = side(reserve="7H", waste="5H")
    table = position("russian-bank", ["7S"], side(reserve="6H"), them, drawn="6H")
    assert legal(table) == {"R-H1", "D-H1"}
    assert [faults(table)[move] for move in ("R-OR", "R-OW", "D-OR", "D-OW")] == ["5.4"] * 4


@pytest.mark.parametrize(("stock", "barred"), [("5C", "draw"), ("", "pass")])
def test_5_5_the_reserve_comes_before_the_stock(stock, barred):
    me = side(reserve="6H", stock=stock)
    assert faults(position("russian-bank", ["7S"], me)) == {barred: "5.5"}
    assert faults(position("crapette", ["7S"], me)) == {}


def test_5_6_a_space_is_filled_from_the_reserve_before_drawing():
    table = position("crapette", ["", "9S 8H"])
    assert (legal(table), faults(table)) == ({"R-H1", "H2-H1"}, {"draw": "5.6"})


def test_5_7_reveal_comes_before_drawing():
    table = position("crapo", me=side(reserve="5C", face_down="9D", stock="3C"))
    assert (legal(table), faults(table)) == ({"reveal"}, {"draw": "5.7"})


def test_5_8_a_drawn_card_that_fits_is_played_but_not_in_crapette():
    assert faults(position("crapo", ["7S"], drawn="6H")) == {"discard": "5.8"}
    assert faults(position("crapette", ["7S"], drawn="6H")) == {}


HIDDEN = side(reserve="5C", face_down="9D", stock="3C")


@pytest.mark.parametrize(
    ("variant", "drawing", "move", "rule", "words"),
    [
        (
            "crapette",
            {"houses": ["2S"], "foundations": "AS"},
            "draw",
            "5.3",
            "^a foundation play comes first: 2S$",
        ),
        ("crapo", {"me": HIDDEN}, "draw", "5.7", "revealed first$"),
        ("crapette", {"houses": ["5S"]}, "H1-F", "3.1", "no foundation is ready for 5S"),
        ("crapette", {"houses": ["5S", "6C"]}, "H1-H2", "3.2", "5S doesn't go on 6C: a house"),
        ("crapette", {"houses": ["5S"]}, "H1-OR", "3.3", "5S doesn't go on KD: loading"),
        ("crapette", {"houses": ["5S"]}, "H1-OW", "3.3", "5S can't be loaded on an empty pile"),
        ("crapette", {"drawn": "QD"}, "D-OR", "3.3", "until a house is empty.*QD"),
        ("crapo", {"houses": ["6D"], "me": HIDDEN}, "R-H1", "3.3", "only to a foundation: 5C"),
        ("crapette", {"houses": ["8H 7C", "9C"]}, "H1-H2x2", "3.4", "needs more empty houses"),
        ("russian-bank", {"houses": ["8H 7C", "9C"]}, "H1-H2x2", "3.4", "one at a time"),
        ("crapette", {}, "H1-H2x2", "3.4", "H1 doesn't hold 2 cards"),
        ("crapette", {"houses": ["5S", ""]}, "H1-H2", "3.5", "whole house"),
        ("crapette", {"houses": [""]}, "H1-H2", "2", "H1 is empty"),
        ("crapette", {}, "D-F", "2", "no drawn card"),
        ("crapette", {}, "W-F", "2", "in Crapette no card is played from the waste"),
        ("crapette", {"drawn": "5S"}, "draw", "4.1", "drawn card first: 5S"),
        ("crapette", {"me": side("5C")}, "draw", "4.1", "both empty"),
        ("crapette", {}, "discard", "4.3", "no drawn card"),
        ("crapette", {}, "pass", "4.4", "nothing left to draw"),
        ("crapette", {}, "reveal", "4.5", "no reveal in Crapette"),
        ("crapo", {"me": HIDDEN, "revealed": True}, "reveal", "4.5", "already"),
        ("crapo", {"me": HIDDEN, "houses": [""]}, "reveal", "4.5", "while a house is empty"),
        ("crapette", {"houses": ["8H", "9C"], "shuffles": 40}, "H1-H2", "4.6", "after 40 moves"),
        ("crapette", {}, "stop1", "7", "table with Stop calls"),
    ],
)
def test_a_refusal_names_the_rule_and_the_card_and_costs_nothing(
    variant, drawing, move, rule, words
):
    table = position(variant, **drawing)
    before = state(table)
    refused = refusal(table, move)
    assert re.search(words, str(refused))
    assert (refused.rule, table.why_not(move), state(table)) == (rule, str(refused), before)
