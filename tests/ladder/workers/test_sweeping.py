"""Messages are sent again when they may be lost, and not because a queue is slow."""

from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from ladder.matches.match_jobs import MatchRunner
from ladder.matches.models import Match
from ladder.play import saving
from ladder.play.bot_jobs import BotJobRunner
from ladder.play.models import Table
from ladder.submissions import uploads
from ladder.submissions.trials import TrialRunner
from ladder.workers import database, leases, queues
from tests.ladder import make
from tests.ladder.play import table_helpers


@pytest.fixture
def swept(sent, django_capture_on_commit_callbacks):
    """Three matches have waited past a lease. Sweeping returns how many are sent again."""
    ladder, bots = make.ladder(), (make.bot(), make.bot())
    for _ in range(3):
        make.ladder_match(ladder, *bots)

    def sweep():
        Match.objects.update(due_at=timezone.now() - timedelta(seconds=1))
        with django_capture_on_commit_callbacks(execute=True):
            MatchRunner().sweep()
        return len(sent)

    return sweep


@pytest.mark.parametrize(("messages", "sent_again"), [(3, 0), (2, 3)])
def test_only_a_queue_that_is_short_of_messages_gets_more(swept, monkeypatch, messages, sent_again):
    monkeypatch.setattr(queues, "length", lambda _: messages)
    assert swept() == sent_again


def test_a_lapsed_lease_is_swept_however_long_the_queue(swept, monkeypatch):
    monkeypatch.setattr(queues, "length", lambda _: 100)
    leases.claim(Match.objects.all(), Match.objects.first().pk, "lost")
    assert swept() == 1


def test_a_write_is_repeated_through_an_outage_but_not_for_ever(settings, monkeypatch):
    monkeypatch.setattr(database, "PAUSE_SECONDS", 0)
    failures = [OperationalError()] * 4

    def write():
        if failures:
            raise failures.pop()
        return "written"

    settings.ARENA_LEASE = timedelta(seconds=-1)
    with pytest.raises(OperationalError):
        database.retry_during_outage(write)
    settings.ARENA_LEASE = timedelta(minutes=5)
    assert database.retry_during_outage(write) == "written"


@pytest.mark.parametrize("attempt", [1, leases.MAX_ATTEMPTS])
@pytest.mark.parametrize("runner", [MatchRunner(), TrialRunner(), BotJobRunner()])
def test_a_lease_that_is_renewed_during_a_sweep_is_left_alone(monkeypatch, attempt, runner):
    ada, bot = make.person(), make.bot()
    make.ladder_match(make.ladder(), bot, make.bot())
    uploads.add_version(bot, make.package())
    table_helpers.table_for(ada, bot, seed="d654")
    saving.queue_bot_job(Table.objects.get(), bot.current)
    job = runner.jobs().filter(due_at__isnull=False)
    assert job.update(worker="slow", attempt=attempt, due_at=timezone.now() - timedelta(seconds=1))
    read = leases._overdue

    def read_and_then_renew(jobs):
        overdue = list(read(jobs))
        assert job.update(due_at=timezone.now() + timedelta(minutes=5)) == len(overdue)
        return overdue

    monkeypatch.setattr(leases, "_overdue", read_and_then_renew)
    runner.sweep()
    assert (job.get().worker, job.get().attempt) == ("slow", attempt)
