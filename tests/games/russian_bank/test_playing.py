"""Sections 4 and 6: a turn, and the end of a round."""

import pytest

from games.russian_bank import card_name
from tests.games.positions import cards, fitting, legal, play, position, side


def test_4_1_draw_turns_up_the_next_card_and_only_one_is_held():
    table = play(position("crapette", me=side(stock="3C 9D")), "draw")
    assert (card_name(table.drawn), table.stock_size(0), legal(table)) == ("9D", 1, {"discard"})


def test_4_1_the_waste_is_turned_over_only_by_drawing_from_an_empty_stock():
    table = position("crapette", me=side(stock="AC", waste="5C 6C 7C"))
    assert cards(play(table, "draw D-F").waste(0)) == "5C 6C 7C"
    table.play("draw")
    assert (card_name(table.drawn), table.waste(0)) == ("5C", b"")
    assert (cards(table.stock_known(0)), table.stock_size(0)) == ("7C 6C", 2)


def test_4_2_other_cards_move_while_one_is_held_and_the_turn_goes_on():
    table = play(position("crapette", ["9S", "8H"], drawn="7C"), "H2-H1 D-H1")
    assert (table.turn, table.drawn, cards(table.houses[0])) == (0, None, "9S 8H 7C")


def test_4_3_discard_ends_the_turn():
    table = play(position("crapette", drawn="7C"), "discard")
    assert (table.turn, table.turns, table.drawn, cards(table.waste(0))) == (1, 1, None, "7C")


def test_4_4_pass_is_only_for_a_player_with_nothing_to_draw():
    assert legal(position("crapette", me=side(reserve="5C"))) == {"pass"}
    assert legal(position("crapette", me=side(reserve="5C", waste="5C"))) == {"draw"}
    assert legal(position("crapette", me=side(reserve="5C"), drawn="5C")) == {"discard"}


def test_4_5_reveal_covers_the_reserve_once_a_turn():
    table = position("crapo", me=side(reserve="5C", face_down="4D 9D AS", stock="3C 3C"))
    assert cards(play(table, "reveal").reserve(0)) == "5C AS"
    assert cards(play(table, "R-F").reserve(0)) == "5C"
    assert "reveal" not in fitting(table)
    assert "reveal" in fitting(play(table, "draw discard draw discard"))


@pytest.mark.parametrize(
    "obstacle",
    [
        {"variant": "crapette"},
        {"drawn": "3C"},
        {"houses": [""]},
        {"me": side(reserve="5C")},
        {"foundations": "4C"},
    ],
)
def test_4_5_what_keeps_a_player_from_revealing(obstacle):
    usual = {"variant": "crapo", "me": side(reserve="5C", face_down="9D")}
    assert "reveal" in fitting(position(**usual))
    assert "reveal" not in fitting(position(**usual | obstacle))


def test_4_6_forty_shuffles_in_a_row_are_the_last_until_another_move():
    table = play(position("crapette", ["9S 8H", "9C"]), "H1-H2 H2-H1 " * 19 + "H1-H2")
    assert legal(table) == {"H2-H1", "draw"}
    assert legal(play(table, "H2-H1")) == {"draw"}
    assert legal(play(table, "draw")) == {"H1-H2", "discard"}


def test_a_count_is_two_for_a_reserve_card_and_one_for_any_other():
    me = side(reserve="5C 6C", face_down="2D", stock="3C 3D", waste="9H")
    table = position("crapette", me=me, them=side(waste="4C"), drawn="7C")
    assert (table.count(seat=0), table.count(seat=1)) == (10, 1)


def test_6_1_going_out_scores_thirty_and_the_opponents_count():
    table = position("crapette", me=side(reserve="6H"), them=side(reserve="7H", stock="2C"))
    assert (table.end, table.points) == (None, (0, 0))
    table.play("R-OR")
    assert (table.is_over, table.end, table.winner, table.points) == (True, "win", 0, (35, 0))
    assert table.legal_moves() == table.fitting_moves() == []


def test_6_2_stalemate_comes_once_both_stocks_have_been_gone_through():
    table = position("crapette", me=side(stock="5C 5D"), them=side(reserve="5S", stock="5H"))
    assert not play(table, "draw discard draw discard").is_over
    play(table, "draw discard")
    assert (table.end, table.winner, table.points) == ("stalemate", None, (1, 0))


def test_6_2_each_player_gets_at_least_one_turn():
    table = position("crapette", me=side(reserve="5C"), them=side(reserve="5S"))
    assert not play(table, "pass").is_over
    assert (play(table, "pass").end, table.points) == ("stalemate", (0, 0))


def test_6_2_progress_starts_both_idle_numbers_afresh_and_a_shuffle_does_not():
    table = position("crapo", ["9S 8H", "9C", "AS"], idle=(1, 1))
    assert play(table, "H1-H2").idle == (1, 1)
    assert play(table, "H3-F").idle == (0, 0)
    assert play(position("crapo", me=side("5C", face_down="9D"), idle=(1, 1)), "reveal").idle == (
        0,
        0,
    )


def test_6_2_the_six_hundredth_turn_is_the_last():
    table = position("crapette", turns=598)
    assert not play(table, "draw discard").is_over
    assert play(table, "draw discard").end == "stalemate"
