"""Section 7: Stop calls."""

from games.russian_bank import Move
from tests.games.positions import cards, play, position, refusal, side


def with_ace_due(**drawing):
    """Seat 0 has to play H1-F."""
    usual = {"houses": ["2H AS"], "me": side("5C", stock="9H 9D 4C"), "stop_calls": True}
    return position("crapette", **usual | drawing)


def test_7_1_the_first_fault_stays_open_into_the_opponents_turn():
    table = play(with_ace_due(), "draw discard")
    assert (table.turn, str(table.open_fault.move)) == (1, "draw")


def test_7_1_the_opponents_move_or_misplay_forgives():
    for entry in ("H1-F", "misplay"):
        table = play(with_ace_due(), f"draw discard {entry} stop1")
        assert (table.upheld, table.calls.wrong_calls) == (None, (0, 1))


def test_7_2_an_upheld_call_winds_back_plays_what_was_due_and_ends_the_turn():
    table = play(with_ace_due(idle=(1, 1), turns=7), "draw discard stop1")
    assert (cards(table.foundations), table.stock_size(0), table.waste(0)) == ("AS", 3, b"")
    assert (table.turn, table.turns, table.idle, table.open_fault) == (1, 8, (1, 0), None)
    assert (str(table.upheld.due), table.upheld.words) == (
        "H1-F",
        "a foundation play comes first: AS",
    )
    assert play(table, "draw").upheld is None


def test_7_2_the_first_due_move_in_ascii_order_is_played_and_the_drawn_card_goes_to_waste():
    table = play(with_ace_due(houses=["AS", "AH"], drawn="7C"), "discard stop1")
    assert (cards(table.foundations), cards(table.waste(0))) == ("AS", "7C")


def test_7_2_the_due_move_may_win_the_round_for_the_offender():
    table = position("crapette", me=side(), drawn="AS", stop_calls=True)
    assert play(table, "discard stop1").winner == 0


def test_7_3_three_wrong_calls_are_the_last_and_an_upheld_call_does_not_undo_them():
    table = play(with_ace_due(), "draw stop0 stop0 stop0")
    assert (table.turn, table.open_fault.seat) == (0, 0)
    assert refusal(play(table, "stop1"), "stop0").rule == "7.3"
    assert table.calls.wrong_calls == (3, 0)


def test_7_4_nobody_goes_out_on_a_fault():
    table = play(with_ace_due(me=side(reserve="QH")), "R-H7")
    assert (table.is_over, table.turn, cards(table.reserve(0))) == (False, 1, "QH")
    assert str(table.upheld.move) == "R-H7"


def test_7_4_nor_forces_a_stalemate_with_one_open():
    table = with_ace_due(me=side("5C", stock="4C"), idle=(5, 5))
    assert not play(table, "draw misplay").is_over
    assert (cards(table.foundations), table.calls.misplays) == ("AS", (1, 0))


def test_7_4_the_opponents_winning_move_forgives_first():
    table = play(with_ace_due(them=side(reserve="AH")), "draw discard R-F")
    assert (table.winner, table.upheld) == (1, None)


def test_7_5_an_attempt_that_does_not_fit_is_a_misplay_three_times_and_then_refused():
    table = position("crapette", me=side("5C", stock="4C " * 9), drawn="7C", stop_calls=True)
    attempt = Move.parse("R-F")
    for _ in range(3):
        table.play(table.entry_for(attempt))
        assert (table.turn, cards(table.waste(0)), cards(table.reserve(0))) == (1, "7C", "5C")
        play(table, "draw discard")
    assert table.entry_for(attempt) is attempt
    assert (refusal(table, attempt).rule, refusal(table, "misplay").rule) == ("3.1", "7.5")


def test_7_5_a_fault_or_a_call_is_no_misplay_nor_is_anything_at_a_table_without_calls():
    for attempt in map(Move.parse, ("draw", "stop0")):
        assert with_ace_due().entry_for(attempt) is attempt
    assert str(with_ace_due(stop_calls=False).entry_for(Move.parse("R-F"))) == "R-F"


def test_there_is_no_call_once_the_round_is_over():
    table = play(position("crapette", me=side("AS"), stop_calls=True), "R-F")
    assert str(refusal(table, "stop1")) == "the round is over"
