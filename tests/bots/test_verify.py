import copy
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bots.record import RecordError, read_records
from bots.verify import verify
from tests.vectors import MATCHES

TWO_ROUNDS, SINGLE = MATCHES[-2], MATCHES[-1]


def check(match):
    (record,) = read_records(json.dumps(match).encode())
    verify(record)
    return record


def changed(match, path, change):
    match = holder = copy.deepcopy(match)
    *steps, last = path
    for step in steps:
        holder = holder[step]
    holder[last] = change(holder[last]) if callable(change) else change
    return match


@pytest.mark.parametrize("match", MATCHES, ids=lambda match: match["seed"])
def test_the_vectors_follow_the_rules(match):
    assert check(match).result.scores == tuple(match["result"]["scores"])


@pytest.mark.parametrize(
    ("path", "change", "words"),
    [
        (["seed"], "another", "not the digest"),
        (["seed"], None, "no seed"),
        (["variant"], "bridge", "not a variant"),
        (["variant"], "crapette", "round 1: the deal of seat 0"),
        (["stop_calls"], False, r"round 1, move \d+"),
        (["target"], 50, "round 2 is recorded, but the match is over"),
        (["target"], 300, "but the match is not over"),
        (["rounds", 1, "deal"], lambda deal: [deal[0], deal[0]], "round 2: the deal of seat 1"),
        (["rounds", 1, "deal"], None, "round 2: the deal is missing"),
        (["rounds", 1, "moves", 4], "pass", r"round 2, move 5 \(pass\)"),
        (["rounds", 1, "moves", 4], "fold", "round 2, move 5: 'fold' is not a move"),
        (["rounds", 0, "moves"], lambda moves: [*moves, "draw"], "move 609.*the round is over"),
        (["rounds", 0, "moves"], lambda moves: moves[:-1], "round 1: the end should be null"),
        (["rounds", 0, "end"], "stalemate", 'round 1: the end should be "win"'),
        (["rounds", 0, "points"], [81, 0], r"should be \[80,0\], but the record says \[81,0\]"),
        (["rounds"], lambda rounds: rounds[:1], "scores"),
        (["result", "scores"], [139, 1], "scores"),
        (["result", "winner"], 1, "the winner should be 0"),
        (["result", "reason"], "resigned", 'reason should be "target"'),
        (["result", "cause"], "time", "not a forfeit"),
        (["result"], None, "no result"),
    ],
)
def test_the_first_thing_that_is_wrong_is_named(path, change, words):
    with pytest.raises(RecordError, match=words):
        check(changed(TWO_ROUNDS, path, change))


@pytest.mark.parametrize(("reason", "winner"), [("aborted", 0), ("forfeit", None)])
def test_a_match_cut_short_has_a_winner_unless_it_was_aborted(reason, winner):
    result = {"winner": winner, "scores": [80, 0], "reason": reason}
    with pytest.raises(RecordError, match="winner"):
        check(TWO_ROUNDS | {"rounds": TWO_ROUNDS["rounds"][:1], "result": result})


@settings(deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(
    st.sampled_from(
        [[name] for name in SINGLE if name not in ("players", "stop_calls")]
        + [["rounds", 0, name] for name in SINGLE["rounds"][0]]
        + [["result", name] for name in SINGLE["result"]]
        + [["rounds", 0, "moves", 7], ["rounds", 0, "deal", 1]]
    ),
    st.recursive(st.none() | st.integers() | st.floats() | st.text(), st.lists, max_leaves=3),
)
def test_any_change_to_a_record_is_refused_in_words(path, value):
    match = changed(SINGLE, path, value)
    if match != SINGLE:
        with pytest.raises(RecordError):
            check(match)
