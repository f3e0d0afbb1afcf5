"""Finding the turns on which a round was lost."""

import random

import pytest

from games.russian_bank import VARIANTS, Round, Side, parse_pile
from games.russian_bank.moves import MISPLAY, STOPS
from ladder.cards.turning_points import MOST_SHOWN, turning_points

KINGS = ["KC", "KC", "KD", "KD", "KH", "KH"]
REPLY = ["R-F", "R-F", "draw", "discard"]  # two reserve cards, so a gain of 4


def deal(houses, reserve, drawn="7C", stop_calls=False):
    stock = parse_pile("9D 9D 9D")
    sides = [Side(parse_pile(cards), b"", stock) for cards in (reserve, "6H 2S AS")]
    piles = [parse_pile(house) for house in [*houses, *KINGS]]
    return Round.arrange("crapette", piles, sides, drawn=parse_pile(drawn), stop_calls=stop_calls)


def test_a_play_that_was_missed_is_shown_before_the_turn_ends_with_its_cost():
    (point,), _ = turning_points(deal(["4C", "5D"], "9S"), ["discard", *REPLY])
    assert point == {
        "turn": 1,
        "move": 0,
        "text": "ended the turn, but could have moved 4C from house 1 to house 2, "
        "then moved 9S from the reserve to house 1",
        "due": "H1-H2",
        "cost": 4,
    }


def test_the_costliest_turn_is_told_without_blame_if_nothing_could_be_done():
    (point,), theirs = turning_points(deal(["4C", "4D"], "9S"), ["discard", *REPLY])
    assert (point["text"], point["move"], point["due"]) == ("handed over the turn", 1, None)
    assert theirs == []


@pytest.mark.parametrize("faults", [["H1-H2"], ["discard"], ["H1-H2", "discard"]])
def test_a_stop_is_the_offenders_one_turning_point_however_late_it_is_called(faults):
    table = deal(["4C", "5D"], "9S AD", stop_calls=True)
    (point,), _ = turning_points(table, [*faults, "stop1", *REPLY])
    assert (point["turn"], point["move"], point["due"]) == (1, len(faults) + 1, "R-F")
    assert point["text"].startswith("was stopped, because the reserve's foundation play")


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("seed", range(3))
def test_whatever_was_played_each_move_pointed_at_was_legal_there(variant, seed):
    dealt, dice = Round.deal(variant, str(seed), stop_calls=True), random.Random(seed)
    tables, moves = [dealt], []
    while len(moves) < 200 and not tables[-1].is_over:
        table = tables[-1].copy()
        calls = [entry for entry in (*STOPS, MISPLAY) if not table.why_not(entry)]
        moves.append(str(dice.choice(table.fitting_moves() * 3 + calls)))
        table.play(moves[-1])
        tables.append(table)
    for seat, points in enumerate(turning_points(dealt, moves)):
        costs = [point["cost"] for point in points]
        assert 0 < len(points) <= MOST_SHOWN
        assert costs == sorted(costs, reverse=True)
        for point in points:
            table = tables[point["move"]]
            if "could have" in point["text"]:
                assert table.turn == seat
                assert point["due"] in map(str, table.legal_moves())
            elif "stopped" in point["text"]:
                assert table.upheld.seat == seat
