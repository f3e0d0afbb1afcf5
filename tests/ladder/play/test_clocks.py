"""Clocks, abandoned games and downtime."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from ladder.play import actions, challenges, clocks, deadlines, downtime
from ladder.play.models import Challenge, Table
from ladder.play.setups import Setup
from ladder.realtime import heartbeats
from ladder.realtime.models import Topic
from ladder.refusals import Refusal
from ladder.tasks.play import tidy_tables, watch_deadlines
from tests.ladder import make
from tests.ladder.play.table_helpers import fresh, let_time_pass, play, state, two_people


@pytest.fixture(autouse=True)
def time_stands_still(monkeypatch):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)


def time_left(table):
    return [player["time_left"] for player in state(table)["players"]]


def put_deadline_back(**duration):
    Table.objects.update(deadline=F("deadline") - timedelta(**duration))


def test_the_mover_pays_for_their_time_and_a_shuffle_earns_nothing():
    table, ada, _ = two_people(clock="quick")
    let_time_pass(table, seconds=clocks.SECONDS_BETWEEN_ROUNDS + 30)
    assert time_left(table) == [150, 180]
    play(table, ada, "draw")
    assert time_left(table) == [152, 180]
    play(table, ada, "H8-H6")
    assert time_left(table) == [152, 180]
    play(table, ada, "discard")
    let_time_pass(table, seconds=20)
    assert time_left(table) == [154, 160]


def test_a_clock_that_runs_out_loses_and_takes_no_late_move():
    table, ada, _ = two_people(clock="quick")
    put_deadline_back(minutes=4)
    with pytest.raises(Refusal, match="ada has run out of time"):
        play(table, ada, "draw")
    watch_deadlines()
    assert state(table)["result"] == {"winner": 1, "reason": "timeout", "detail": ""}
    assert time_left(table) == [0, 180]


def test_a_wrong_call_gives_the_mover_no_time_and_takes_none():
    table, ada, bob = two_people(clock="quick", stop_calls=True)
    play(table, ada, "draw")
    let_time_pass(table, seconds=50)
    actions.call_stop(table, bob, 1)
    assert (time_left(table), state(table)["grace"]) == ([132, 180], 0)


@pytest.mark.parametrize("first_back", ["scheduler", "web server", "player"])
@pytest.mark.parametrize(
    "silent", [[heartbeats.SCHEDULER], [heartbeats.WEB], heartbeats.HEARTBEATS]
)
def test_time_that_any_part_of_the_site_was_down_is_given_back_once(silent, first_back):
    table, ada, _ = two_people(clock="quick")
    play(table, ada, "draw")
    downtime.record_heartbeat(heartbeats.WEB)
    let_time_pass(table, seconds=60)
    put_deadline_back(hours=5)
    Topic.objects.filter(name__in=silent).update(
        published_at=F("published_at") - timedelta(hours=5)
    )
    if first_back == "player":
        play(table, ada, "H8-H6")
    if first_back == "web server":
        downtime.record_heartbeat(heartbeats.WEB)
    watch_deadlines()
    downtime.record_heartbeat(heartbeats.WEB)
    watch_deadlines()
    assert (state(table)["result"], time_left(table)) == (None, [122, 180])


def test_a_clock_that_ran_out_before_the_web_server_went_down_still_loses():
    table, *_ = two_people(clock="quick")
    Topic.objects.create(name=heartbeats.WEB, published_at=timezone.now() - timedelta(hours=1))
    let_time_pass(table, hours=2)
    assert state(table)["result"]["reason"] == "timeout"


def test_an_abandoned_casual_game_is_swept_away():
    table, *_ = two_people()
    let_time_pass(table, days=6)
    assert state(table)["status"] == "playing"
    let_time_pass(table, days=2)
    assert fresh(table).match.status == "aborted"


def test_a_challenger_who_never_comes_to_the_table_loses_nothing():
    table, *_ = two_people(clock="quick", arrive=False)
    let_time_pass(table, hours=1)
    assert fresh(table).match.status == "aborted"


def test_old_challenges_are_cleared_away():
    old, new = (
        challenges.create_challenge(make.person(), Setup(variant="crapo")) for _ in range(2)
    )
    Challenge.objects.filter(pk=old.pk).update(expires_at=timezone.now() - timedelta(days=3))
    tidy_tables()
    assert list(Challenge.objects.all()) == [new]


def test_a_deadline_that_has_moved_since_the_scheduler_read_it_is_not_enforced():
    table, *_ = two_people(clock="quick")
    deadlines.enforce_deadline_of(table.pk)
    assert not fresh(table).match.has_ended
