"""Section 3: where a card fits."""

import pytest

from tests.games.positions import cards, fitting, play, position, side


def moves_from(table, source):
    return {move for move in fitting(table) if move.startswith(f"{source}-")}


def test_3_1_an_ace_starts_a_foundation_and_the_suit_follows():
    table = position("crapette", ["2H AS", "2S", "3S"], foundations="AH")
    assert {move for move in fitting(table) if move.endswith("-F")} == {"H1-F"}
    assert cards(play(table, "H1-F H1-F H2-F H3-F").foundations) == "2H 3S"


def test_3_1_of_two_foundations_the_older_takes_the_card():
    table = position("crapette", ["5H"], foundations="2C 4H AS 4H")
    assert cards(play(table, "H1-F").foundations) == "2C 5H AS 4H"


def test_3_1_nothing_follows_a_king():
    table = position("crapette", ["AD"], foundations="KC")
    assert cards(play(table, "H1-F").foundations) == "KC AD"


def test_3_2_a_house_takes_the_other_colour_one_lower():
    table = position("crapette", ["9S", "9C", "9D", "7S", "TS"], drawn="8H")
    assert moves_from(table, "D") == {"D-H1", "D-H2"}


def test_3_2_each_empty_house_takes_any_card():
    assert moves_from(position("crapette", ["", "2S", ""], drawn="KH"), "D") == {"D-H1", "D-H3"}


@pytest.mark.parametrize(
    ("card", "top", "loads"),
    [
        ("6H", "7H", True),
        ("8H", "7H", True),
        ("7H", "7H", False),
        ("8D", "7H", False),
        ("AH", "KH", False),
        ("AD", "KC", False),
        ("KC", "AD", False),
    ],
)
def test_3_3_loading_takes_the_same_suit_one_up_or_down(card, top, loads):
    table = position("russian-bank", [card], them=side(reserve=top, waste=top))
    assert ("H1-OR" in fitting(table), "H1-OW" in fitting(table)) == (loads, loads)


def test_3_3_an_empty_pile_takes_nothing():
    assert not moves_from(position("russian-bank", ["5H"], them=side(stock="4H")), "H1")


def test_3_3_a_loaded_card_stays_face_up_and_belongs_to_the_pile():
    table = play(position("crapette", ["6H"], them=side(reserve="7H")), "H1-OR")
    assert (cards(table.reserve(1)), table.count(1)) == ("7H 6H", 4)


@pytest.mark.parametrize(
    ("variant", "always"), [("russian-bank", True), ("crapette", False), ("crapo", False)]
)
def test_3_3_a_drawn_card_may_need_a_space_to_go_on_the_reserve(variant, always):
    them = side(reserve="7H", waste="5H")
    assert ("D-OR" in fitting(position(variant, them=them, drawn="6H"))) == always
    assert "D-OW" in fitting(position(variant, them=them, drawn="6H"))
    assert "D-OR" in fitting(position(variant, [""], them=them, drawn="6H"))


def test_3_3_in_crapo_the_reserve_needs_a_space_for_all_but_a_foundation():
    sides = {"me": side(reserve="6H"), "them": side(reserve="7H"), "foundations": "5H"}
    assert moves_from(position("crapo", ["7S"], **sides), "R") == {"R-F"}
    assert moves_from(position("crapo", ["7S", ""], **sides), "R") == {
        "R-F",
        "R-OR",
        "R-H1",
        "R-H2",
    }


@pytest.mark.parametrize("variant", ["russian-bank", "crapette", "crapo"])
def test_only_crapo_plays_from_the_waste(variant):
    table = position(variant, ["7S"], me=side(waste="6H"))
    assert ("W-H1" in fitting(table)) == (variant == "crapo")


@pytest.mark.parametrize(("spaces", "longest"), [(1, 2), (2, 4), (3, 8), (4, 12), (7, 12)])
def test_3_4_empty_houses_decide_the_longest_run(spaces, longest):
    run = "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"
    table = position("crapette", [run] + [""] * spaces)
    lengths = [move.cards for move in table.fitting_moves() if str(move).startswith("H1-H2")]
    assert lengths == list(range(1, longest + 1))


def test_3_4_a_run_goes_where_its_highest_card_fits_and_needs_a_space():
    houses = ["9S 8H 7C", "9C"]
    assert "H1-H2x2" not in fitting(position("crapette", houses))
    assert "H1-H2x2" not in fitting(position("russian-bank", [*houses, ""]))
    table = play(position("crapette", [*houses, ""], me=side(stock="KC")), "H1-H2x2")
    assert [cards(house) for house in table.houses[:2]] == ["9S", "9C 8H 7C"]


def test_3_5_a_whole_house_does_not_move_into_an_empty_one():
    table = position("crapette", ["9S 8H", "5C", ""])
    assert (moves_from(table, "H1"), moves_from(table, "H2")) == ({"H1-H3"}, set())


def test_3_6_the_next_reserve_card_turns_up_when_the_last_face_up_one_leaves():
    table = position("crapette", me=side(reserve="AS AH", face_down="4C 9D"))
    assert (cards(play(table, "R-F").reserve(0)), table.reserve_hidden(0)) == ("AS", 2)
    assert (cards(play(table, "R-F").reserve(0)), table.reserve_hidden(0)) == ("9D", 1)
