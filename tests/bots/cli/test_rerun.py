import json
from pathlib import Path

import pytest

from tests.bots.hosting import source
from tests.vectors import MATCHES, MATCHES_FILE


@pytest.fixture
def rerun(crapette):
    """Records a match of one bot in seat 1, and reruns it with another."""

    def rerun(recorded, other, *options):
        Path("then.py").write_text(source(recorded))
        Path("now.py").write_text(source(other))
        crapette(
            "match", "house:random", "then.py", "--target", 1, "--seed", "s", "--out", "m.json"
        )
        return crapette("rerun", "m.json", "now.py", "--seat", 1, *options)

    return rerun


def test_a_bot_that_depends_only_on_its_requests_plays_the_same(rerun):
    code = "move = request['legal'][hash(str(request | {'time_left': 0})) % 2]"
    run = rerun(code, code)
    assert run.status == 0
    assert "as recorded" in run.out


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("move = request['legal'][1]", "it answers differently"),
        ("move = 'fold'", "it answers 'fold', and the legal moves are"),
        ("raise KeyError('here')", "KeyError: 'here'"),
    ],
)
def test_it_reports_the_first_difference(rerun, change, words):
    run = rerun("", f"if request['decision'] >= 7: {change}")
    assert run.status == 1
    assert "now, at decision 7 (round 1)" in run.out
    assert words in run.out


def test_the_request_at_which_the_bot_forfeited_is_asked_too(rerun):
    bug = "assert request['decision'] != 5"
    assert "decision 5 (round 1): it fails (crash)" in rerun(bug, bug).out
    assert "it gave a legal move" in rerun(bug, "").out


def test_one_request_is_printed_for_a_debugger(rerun):
    request = json.loads(rerun("", "", "--decision", 4).out)
    assert (request["seat"], request["decision"]) == (1, 4)
    assert rerun("", "", "--decision", 10**6).status == 2


@pytest.mark.parametrize("record", ["gone.json", "broken.json", "http://127.0.0.1/ladders/"])
def test_a_record_that_cannot_be_read(crapette, record):
    Path("broken.json").write_text("{")
    run = crapette("rerun", record, "house:random", "--seat", 0)
    assert run.status == 2
    assert run.err.startswith(f"{record}: ")


def test_a_fixed_bot_that_plays_differently_still_reaches_the_forfeit(rerun):
    bug, change = "assert request['decision'] != 5", "move = request['legal'][1]"
    assert "decision 0 (round 1): it answers differently" in rerun(bug, change).out
    assert "decision 5 (round 1): it fails" in rerun(bug, f"{change}; {bug}", "--keep-going").out
    fixed = rerun(bug, change, "--keep-going")
    assert fixed.status == 0
    assert "all 6 requests legally, and 5 differently" in fixed.out


def test_the_seat_is_the_bots_own_or_else_the_one_that_forfeited(crapette, rerun):
    rerun("assert request['decision'] != 5", "")
    assert "random, in seat 0" in crapette("rerun", "m.json", "house:random").err
    assert "then, in seat 1" in crapette("rerun", "m.json", "now.py").err
    assert json.loads(crapette("rerun", "m.json", "--decision", 0).out)["seat"] == 1


def test_the_seat_is_found_though_the_bot_had_other_settings(crapette):
    crapette(
        "match", "house:random", "house:greedy?A=1", "--target", 1, "--seed", "s", "--out", "m.json"
    )
    for bot in ("house:greedy", "house:greedy?A=2"):
        assert json.loads(crapette("rerun", "m.json", bot, "--decision", 0).out)["seat"] == 1


def test_a_seat_that_is_not_plain_is_asked_for(crapette):
    run = crapette("rerun", MATCHES_FILE, "house:expert")
    assert (run.status, "--seat 0 for" in run.err) == (2, True)


def test_a_match_is_picked_from_a_file_of_many(crapette):
    for number, match in enumerate(MATCHES, 1):
        run = crapette("rerun", MATCHES_FILE, "--match", number, "--seat", 0, "--decision", 0)
        assert json.loads(run.out)["variant"] == match["variant"]
