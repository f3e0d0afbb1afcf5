import pickle

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.russian_bank import MalformedMove, Move, parse_pile
from games.russian_bank.moves import ALL_MOVES


def test_every_move_is_read_back_as_itself_in_any_case():
    for move in ALL_MOVES:
        assert Move.parse(str(move)) is move
        assert Move.parse(f" {str(move).swapcase()}\r\n") is move


def test_a_move_knows_its_parts():
    run, load = Move.parse("H2-H5x3"), Move.parse("D-OW")
    assert (run.source, run.target, run.cards, run.is_shuffle) == ("H2", "H5", 3, True)
    assert (load.source, load.target, load.cards, load.is_shuffle) == ("D", "OW", 1, False)
    assert pickle.loads(pickle.dumps(run)) is run


@pytest.mark.parametrize("text", ["", "H1-H2x1", "H1-H2x14", "H9-F", "R-H1x2", "F-H1", "stop2"])
def test_what_is_not_notation_is_malformed(text):
    with pytest.raises(MalformedMove, match="is not a move"):
        Move.parse(text)


@settings(deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(st.text() | st.text("RDWHFOx-0123456789 ", max_size=8) | st.just("\x1b" * 5000))
def test_any_text_is_a_move_or_gets_a_short_printable_refusal(text):
    try:
        outcome = str(Move.parse(text)).lower()
    except MalformedMove as error:
        outcome = str(error)
    assert outcome == text.strip().lower() or (outcome.isprintable() and len(outcome) < 500)


def test_a_wrong_card_name_is_named():
    with pytest.raises(ValueError, match="'10H' is not a card"):
        parse_pile("9S 10H")
