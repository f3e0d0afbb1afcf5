import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bots.protocol import Answer, encode, parse_answer

json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda values: st.lists(values) | st.dictionaries(st.text(), values),
    max_leaves=5,
)


@pytest.mark.parametrize(
    "line",
    [
        b'{"move": "H2-H5x3"}\n',
        b'\xef\xbb\xbf  {"move":"H2-H5x3"}\t\r\n',
        b'{"move": " h2-h5X3 ", "score": 3}',
        b'{"note": null, "move": "H2-H5x3", "score": NaN}',
    ],
)
def test_an_answer_may_be_untidy(line):
    assert parse_answer(line) == Answer("H2-H5x3")


@pytest.mark.parametrize(
    "line", [b"", b"thinking", b"draw", b'["move"]', b'{"depth": 3}', b"\xff\xfe", b"[" * 100_000]
)
def test_anything_else_is_for_the_log(line):
    assert parse_answer(line) is None


@pytest.mark.parametrize(
    ("note", "kept"),
    [
        (b'"' + b"x" * 300 + b'"', "x" * 200),
        (b"[1.5]", "[1.5]"),
        (b'"a\\ud83d"', "a?"),
        (b'"\xe9"', "\ufffd"),
    ],
)
def test_no_note_spoils_an_answer(note, kept):
    assert parse_answer(b'{"move": "DRAW", "note": ' + note + b"}") == Answer("draw", kept)


@settings(deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(json_values, json_values)
def test_whatever_stands_for_a_move_is_an_answer_for_the_referee_to_judge(move, note):
    answer = parse_answer(json.dumps({"move": move, "note": note}).encode())
    assert len(answer.note or "") <= 200
    assert encode(answer).count(b"\n") == 1


@settings(deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(st.binary(), st.binary())
def test_no_bytes_trip_the_parser(before, after):
    assert isinstance(parse_answer(before + b'{"move": "draw"' + after), Answer | None)
