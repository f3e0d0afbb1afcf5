"""Moves, Stop calls, take-backs and ways to end a game."""

import pytest

from bots.house.planner.main import best_plan
from bots.verify import verify
from ladder.matches import records
from ladder.play import actions, referee_cache
from ladder.play.models import BotJob
from ladder.play.saving import locked_table, save_and_advance
from ladder.refusals import Conflict, Refusal
from tests.ladder import make
from tests.ladder.play import table_helpers
from tests.ladder.play.table_helpers import fresh, moves, play, state, table_for, two_people

# Seat 0 starts, and the ace on house 3 is due: any other move is a fault.
STOP_TABLE = {"seed": "s5", "variant": "russian-bank", "stop_calls": True}


@pytest.fixture
def ada():
    return make.person("ada")


def test_a_move_sent_twice_is_played_once():
    table, ada, _ = two_people()
    actions.move(table, ada, "H8-H6", 0)
    with pytest.raises(Conflict, match="moved on"):
        actions.move(table, ada, "H6-H8", 0)
    assert moves(table) == ["H8-H6"]


def test_only_the_seat_to_move_is_offered_moves_or_may_make_one():
    table, ada, bob = two_people()
    assert state(table, ada)["choices"]["moves"] == ["H4-OR", "draw", "H8-H6"]
    assert state(table, bob)["choices"] is state(table)["choices"] is None
    with pytest.raises(Refusal, match="ada's turn"):
        play(table, bob, "draw")


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("draw", r"A foundation play comes first: AD \(rule 5.3\)"),
        ("R-F", r"No foundation is ready for .. \(rule 3.1\)"),
        ("sideways", "is not a move"),
        ("stop1", "entered by the referee"),
        ("misplay", "entered by the referee"),
    ],
)
def test_a_refusal_names_the_rule_and_the_card_and_costs_nothing(move, reason):
    table, ada, _ = two_people("s5", variant="russian-bank")
    with pytest.raises(Refusal, match=reason):
        play(table, ada, move)
    assert moves(table) == []


def test_a_stop_table_offers_faults_without_telling_them_apart():
    table, ada, bob = two_people(**STOP_TABLE)
    choices = state(table, ada)["choices"]
    assert {"H3-F", "draw", "R-OR"} <= set(choices["moves"])
    assert choices["faults"] == []
    assert "draw" not in choices["why_not"]
    play(table, ada, "draw")
    assert state(table, bob)["frames"][-1]["missed"] is None


def test_the_offenders_later_moves_do_not_make_a_stop_stale():
    table, ada, bob = two_people(**STOP_TABLE)
    play(table, ada, "draw", "discard")
    actions.call_stop(table, bob, entry=1)
    frame = state(table)["frames"][-1]
    words = "a foundation play comes first: AD"
    assert frame["missed"] == {"seat": 0, "rule": "5.3", "words": words, "due": "H3-F"}
    assert (frame["position"]["foundations"], frame["position"]["turn"]) == (["AD"], 1)


@pytest.mark.parametrize("first_move", ["draw", "H3-F"])
def test_a_stop_sent_twice_is_called_once(first_move):
    table, ada, bob = two_people(**STOP_TABLE)
    play(table, ada, first_move)
    actions.call_stop(table, bob, entry=1)
    with pytest.raises(Conflict):
        actions.call_stop(table, bob, entry=1)
    assert moves(table) == [first_move, "stop1"]


def test_after_three_wrong_calls_stop_is_no_longer_offered():
    table, _, bob = two_people(**STOP_TABLE)
    for entry in range(3):
        assert "stop" in state(table, bob)["may"]
        actions.call_stop(table, bob, entry)
    assert "stop" not in state(table, bob)["may"]
    assert state(table, bob)["why_not_stop"].startswith("after three wrong calls")
    with pytest.raises(Refusal, match=r"rule 7\.3"):
        actions.call_stop(table, bob, 3)


@pytest.mark.parametrize(("variant", "own"), [("crapette", "R D"), ("crapo", "R D W")])
def test_the_state_says_which_piles_are_played_from(variant, own):
    table, *_ = two_people(variant=variant)
    assert state(table)["source_piles"] == f"H1 H2 H3 H4 H5 H6 H7 H8 {own}".split()


def test_a_misfit_at_a_stop_table_ends_the_turn():
    table, ada, _ = two_people(**STOP_TABLE)
    play(table, ada, "R-F")
    assert (moves(table), fresh(table).turn) == (["misplay"], 1)


@pytest.mark.parametrize(("vigilance", "played"), [(100, ["draw", "stop1"]), (0, ["draw"])])
def test_the_referee_calls_stop_for_a_bot_that_notices(ada, vigilance, played):
    table = table_for(ada, make.bot(), **STOP_TABLE, vigilance=vigilance)
    play(table, ada, "draw")
    assert moves(table)[:2] == played
    with pytest.raises(Refusal, match="between two people"):
        actions.call_stop(table, ada, state(table)["entry"])


def test_one_gesture_moves_a_run_as_its_single_moves():
    table, ada, _ = two_people("s1341", variant="russian-bank")
    play(table, ada, "R-H4", "H6-H4")
    assert state(table, ada)["choices"]["runs"] == ["H4-H3x2"]
    with pytest.raises(Refusal, match=r"3S doesn't go on 6C"):
        play(table, ada, "H4-H1x2")
    play(table, ada, "H4-H3x2")
    assert moves(table)[2:] == ["H4-H6", "H4-H3", "H6-H3"]


def test_moves_go_back_as_far_as_the_last_card_turned_up(ada):
    table = table_for(ada, make.bot())
    play(table, ada, "draw")
    held = state(table)["frames"]
    play(table, ada, "H8-H6", "H4-OR")
    for entry in (3, 2):
        actions.take_back(table, ada, entry)
    assert (moves(table), state(table)["frames"]) == (["draw"], held)
    with pytest.raises(Refusal, match="last card turned up"):
        actions.take_back(table, ada, 1)
    play(table, ada, "H4-OR")
    assert moves(table) == ["draw", "H4-OR"]


def test_taking_back_a_discard_calls_the_bot_off(ada):
    table = table_for(ada, make.bot())
    play(table, ada, "draw", "discard")
    assert BotJob.objects.exists()
    actions.take_back(table, ada, 2)
    assert (moves(table), BotJob.objects.exists()) == (["draw"], False)


def test_there_is_no_help_against_a_person_or_in_a_rated_match(ada, prepared):
    rated = table_for(ada, table_helpers.house(), ladder="crapette", target=300, clock="slow")
    for table in (two_people()[0], rated):
        play(table, ada, "H8-H6")
        for ask in (actions.take_back, actions.ask_for_hint):
            with pytest.raises(Refusal, match="casual games against a bot"):
                ask(table, ada, 1)


def test_each_player_may_abort_until_their_own_first_move():
    table, ada, bob = two_people()
    play(table, ada, "draw")
    with pytest.raises(Refusal, match="before your first move"):
        actions.abort(table, ada)
    actions.abort(table, bob)
    assert fresh(table).match.status == "aborted"
    with pytest.raises(Refusal, match="over"):
        actions.resign(table, ada)


def test_a_round_is_summed_up_and_the_next_is_dealt():
    table, _, bob = two_people("s8", target=300)
    with locked_table(table.pk) as table, referee_cache.checkout(table.match) as referee:
        while referee.number == 1:
            referee.play(best_plan(referee.round)[0])
        save_and_advance(table, referee)
    last, deal = state(table)["frames"][-2:]
    [ending] = state(table)["rounds"]
    out = ending["went_out"]
    assert last["ending"] == ending
    assert ending["rows"][-1]["cells"] == list(map(str, ending["scores"]))
    assert "rows" not in fresh(table).scene["rounds"][0]
    assert ending["points"][out] == ending["bonus"] + ending["counts"][1 - out] > 30
    assert (deal["round"], deal["move"], deal["scores"]) == (2, None, ending["scores"])
    actions.resign(table, bob)
    verify(records.full_record(fresh(table).match))
