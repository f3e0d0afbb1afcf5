"""What a table points out, offers as a button, and plays automatically."""

import random

import pytest

from games.russian_bank import VARIANTS, Round, Side, parse_pile
from ladder.cards.snapshots import choices_at


def choices(houses, reserve="9C", drawn="", stock="5C", waste="", stop_calls=False):
    side = Side(parse_pile(reserve), parse_pile(waste), hidden_stock=parse_pile(stock))
    round_ = Round.arrange(
        "crapette",
        list(map(parse_pile, [*houses, *["KS"] * (8 - len(houses))])),
        [side, Side(reserve=parse_pile("KD"))],
        drawn=parse_pile(drawn),
        stop_calls=stop_calls,
    )
    return choices_at(round_, is_bot=False)


def test_a_compulsory_move_comes_with_its_reason():
    assert choices(["AD"])["due"] == {
        "move": "H1-F",
        "sentence": "A move is compulsory, because a foundation play comes first: AD.",
    }
    assert choices([""])["due"]["move"] == "R-H1"
    assert choices(["TH"])["due"] is None


def test_a_table_with_stop_calls_is_told_nothing():
    assert not {"due", "shortcuts", "automatic"} & set(choices(["AD"], stop_calls=True))


def test_shortcuts_put_the_reserve_first_and_count_empty_houses_once():
    offered = choices(["", ""], drawn="3H")["shortcuts"]
    assert [each["sentence"] for each in offered] == ["Play 9C to house 1", "Play 3H to house 1"]


@pytest.mark.parametrize(
    ("position", "automatic"),
    [
        ({"houses": ["AD"]}, "H1-F"),
        ({"houses": ["AD"], "drawn": "AS"}, "D-F"),
        ({"houses": ["AD"], "drawn": "AD"}, None),  # which copy goes is a choice
        ({"houses": ["QH"]}, "draw"),
        ({"houses": ["QH"], "stock": "", "waste": "5C"}, None),
        ({"houses": ["TH"]}, None),
        ({"houses": [], "drawn": "3H"}, None),  # only a discard is left
        ({"houses": [], "stock": ""}, None),  # only a pass is left
    ],
)
def test_autoplay_decides_nothing_and_never_ends_a_turn(position, automatic):
    assert choices(**position)["automatic"] == automatic


@pytest.mark.parametrize("variant", VARIANTS)
def test_whatever_is_offered_is_legal(variant):
    round_, chance = Round.deal(variant, "offered"), random.Random(1)
    for _ in range(300):
        now = choices_at(round_, is_bot=False)
        offered = [each["move"] for each in (now["due"], *now["shortcuts"]) if each]
        assert {*offered, now["automatic"]} <= {*now["moves"], None}
        round_.play(chance.choice(now["moves"]))
