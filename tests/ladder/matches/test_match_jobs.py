"""The life of a match on a worker, with real bots in the real sandbox."""

import re
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from bots.sandbox import SandboxError
from bots.verify import verify
from ladder.matches import finishing, logs, match_jobs, records
from ladder.matches.creation import Terms, queue_match
from ladder.matches.limits import within_ceilings
from ladder.matches.match_jobs import MatchRunner
from ladder.matches.models import Match, SeatLog
from ladder.ratings.models import LedgerRow
from ladder.submissions import lifecycle
from ladder.submissions.models import Version
from ladder.tasks import periodic
from ladder.tasks.matches import play_match
from ladder.workers import leases
from tests.e2e.servers import wait_for
from tests.ladder import make

CRASHES = "import sys\nsys.stdin.readline()\nraise RuntimeError('my secret plan')\n"


def queued(source=None, **terms):
    first = make.bot(source=source).current
    return queue_match(Terms("crapette", 30, **terms), first, make.bot().current)


def claim(match, worker="one"):
    return leases.claim(Match.objects.all(), match.pk, worker, status="running")


def let_lease_lapse(match):
    Match.objects.filter(pk=match.pk).update(due_at=timezone.now() - timedelta(seconds=1))
    MatchRunner().sweep()
    match.refresh_from_db()


def test_a_match_is_played_stored_and_verifiable():
    match = queued()
    assert re.fullmatch("[0-9a-f]{32}", match.seed)
    MatchRunner().run(match.pk)
    match.refresh_from_db()
    record = records.public_record(match)
    verify(record)
    assert (match.status, match.winner) == ("finished", record.result.winner)
    assert tuple(seat.points for seat in match.seats.all()) == record.result.scores
    assert all(seat.cpu_seconds > 0 for seat in match.seats.all())


def test_a_crash_is_a_forfeit_whose_log_stays_out_of_the_replay():
    match = queued(CRASHES)
    MatchRunner().run(match.pk)
    match.refresh_from_db()
    assert (match.reason, match.cause, match.winner) == ("forfeit", "crash", 1)
    assert "my secret plan" in logs.load_log(match.seats.first()).text()
    assert "secret" not in repr(records.public_record(match))


def test_a_ladders_limits_reach_the_bot():
    reports = "import json, sys\nprint(json.loads(sys.stdin.readline())['time_left'])\n"
    match = queued(reports, limits={"cpu_seconds": 3})
    MatchRunner().run(match.pk)
    assert "] 3.0" in logs.load_log(match.seats.first()).text()
    assert records.public_record(match).limits == {"cpu_seconds": 3}


def test_limits_follow_a_ceiling_that_was_lowered(settings):
    settings.ARENA_CEILINGS = settings.ARENA_CEILINGS | {"memory_mb": 256, "cpu_seconds": 20}
    assert within_ceilings({"cpu_seconds": 60}) == {"memory_mb": 256, "cpu_seconds": 20}


def test_the_seed_is_secret_until_the_match_ends():
    match = queued()
    assert match.seed not in repr(records.public_record(match))
    assert records.public_record(match).rounds[0].deal is None


def test_a_second_delivery_changes_nothing():
    ladder = make.ladder(target=30)
    match = make.ladder_match(ladder, make.bot(on=ladder), make.bot(on=ladder))
    play_match(match.pk)
    before = Match.objects.values().get()
    play_match(match.pk)
    assert Match.objects.values().get() == before
    assert LedgerRow.objects.count() == 2


def test_a_worker_rates_a_match_without_reading_it_again(django_assert_max_num_queries):
    ladder = make.ladder(target=30)
    bots = make.bot(on=ladder), make.bot(on=ladder)
    play_match(make.ladder_match(ladder, *bots).pk)  # which builds the bots
    match = make.ladder_match(ladder, *bots)
    with django_assert_max_num_queries(17 + 4):  # and two savepoints, made and released
        play_match(match.pk)
    assert match.ledger.count() == 2
    assert not Match.objects.filter(needs_settling=True).exists()


def test_a_result_that_came_too_late_is_not_rated(monkeypatch):
    ladder = make.ladder(target=30)
    match = make.ladder_match(ladder, make.bot(on=ladder), make.bot(on=ladder))
    really_play = match_jobs.play_match

    def overtaken(*arguments):
        finishing.abort_match(Match.objects.get())
        return really_play(*arguments)

    monkeypatch.setattr(match_jobs, "play_match", overtaken)
    play_match(match.pk)
    match.refresh_from_db()
    assert (match.status, match.needs_settling) == ("aborted", False)
    assert not LedgerRow.objects.exists()


def test_only_one_worker_gets_a_match():
    match = queued()
    assert claim(match, "one")
    assert claim(match, "two") is None


def test_a_worker_that_lost_its_lease_cannot_finish():
    match = queued()
    sleeper = claim(match, "sleeper")
    let_lease_lapse(match)
    assert match.status == "queued"
    successor = claim(match, "successor")
    assert not finishing.abort_match(sleeper)
    assert finishing.abort_match(successor)


def test_a_worker_learns_that_its_lease_is_lost(transactional_db, settings):
    settings.ARENA_LEASE = timedelta(seconds=0.2)
    match = claim(queued())
    with leases.renewing(match) as check:
        wait_for(lambda: Match.objects.get().due_at > match.due_at, "a renewal")
        check()
        leases.requeue(match)
        with pytest.raises(leases.LeaseLost):
            wait_for(check, "the loss to be noticed")


def test_a_renewal_that_fails_is_logged_without_the_database(settings, monkeypatch, caplog):
    def away(*_):
        raise OperationalError("the database is away")

    settings.ARENA_LEASE = timedelta(seconds=0.1)
    version = Version.objects.get(pk=make.bot("ant").current_id)
    monkeypatch.setattr(leases, "_same_attempt", away)
    with leases.renewing(version):
        monkeypatch.setattr(Version, "__str__", away)
        wait_for(lambda: "Couldn't renew the lease on ant v1" in caplog.text, "the warning")


def test_a_lost_message_is_sent_again_without_using_an_attempt(
    sent, django_capture_on_commit_callbacks
):
    match = queued()
    with django_capture_on_commit_callbacks(execute=True):
        let_lease_lapse(match)
    assert sent == [("play_match", (match.pk,), "match-python")]
    assert match.attempt == 0


def test_the_platforms_fault_is_tried_three_times_then_aborted_unrated(monkeypatch):
    def broken(*_):
        raise SandboxError("the disk is full")

    monkeypatch.setattr(match_jobs, "play_match", broken)
    ladder = make.ladder()
    match = make.ladder_match(ladder, make.bot(on=ladder), make.bot(on=ladder))
    statuses = []
    for _ in range(3):
        play_match(match.pk)
        statuses.append(Match.objects.get().status)
    assert statuses == ["queued", "queued", "aborted"]
    assert not LedgerRow.objects.exists()


def test_the_sweeper_rates_a_match_whose_worker_died_after_finishing_it():
    ladder = make.ladder()
    make.rated_match(ladder, make.bot(on=ladder), make.bot(on=ladder), settle=False)
    Match.objects.update(finished_at=timezone.now() - timedelta(minutes=1))
    periodic.sweep()
    assert LedgerRow.objects.count() == 2
    assert not Match.objects.get().needs_settling


def test_old_logs_are_pruned_and_replays_kept():
    old, new = queued(CRASHES), queued(CRASHES)
    MatchRunner().run(old.pk)
    SeatLog.objects.update(created_at=timezone.now() - timedelta(days=31))
    MatchRunner().run(new.pk)
    logs.delete_old_logs()
    assert SeatLog.objects.get().seat.match == new
    assert records.public_record(old).result.cause == "crash"


class TestBenching:
    @pytest.fixture(autouse=True)
    def _players(self):
        self.ladder = make.ladder()
        self.bot, self.rival = make.bot(on=self.ladder), make.bot(on=self.ladder)

    def state_after(self, *causes):
        for cause in causes:
            make.rated_match(self.ladder, self.bot, self.rival, winner=1, cause=cause)
        self.bot.refresh_from_db()
        return self.bot.state

    def test_five_forfeits_running_bench_a_bot_and_say_why(self):
        assert self.state_after(*["time"] * 4) == "active"
        assert self.state_after("memory") == "benched"
        assert "It went wrong: memory." in self.bot.bench_reason
        self.rival.refresh_from_db()
        assert self.rival.state == "active"

    @pytest.mark.parametrize("terms", [{"limits": {"cpu_seconds": 1}}, {"target": 1000}])
    def test_nobody_can_bench_a_bot_by_setting_harsh_terms(self, terms):
        vars(self.ladder).update(terms)
        assert self.state_after(*["time", "memory"] * 3) == "active"
        assert self.state_after(*["illegal"] * 5) == "benched"

    def test_an_honest_loss_breaks_the_streak(self):
        assert self.state_after(*["time"] * 4, None, *["time"] * 4) == "active"

    def test_resuming_or_a_new_version_gives_a_fresh_start(self):
        assert self.state_after(*["crash"] * 5) == "benched"
        lifecycle.set_state(self.bot, "active")
        assert self.state_after(*["crash"] * 4) == "active"
        assert self.state_after("crash") == "benched"
        make.version(self.bot)
        assert self.state_after("crash") == "active"

    @pytest.mark.parametrize(("attempts", "state"), [(3, "benched"), (0, "active")])
    def test_matches_that_keep_breaking_down_bench_it_too(self, attempts, state):
        for _ in range(5):
            match = make.ladder_match(self.ladder, self.bot, make.bot(on=self.ladder))
            match.attempt = attempts
            match.save()
            finishing.abort_match(match)
            play_match(match.pk)
        assert self.state_after() == state
