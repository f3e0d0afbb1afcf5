"""Messages are sent again when they may be lost, and not because a queue is slow."""

from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from ladder.matches import running
from ladder.matches.models import Match
from ladder.workers import leases, outages, queues
from tests.ladder import make


@pytest.fixture
def swept(sent, django_capture_on_commit_callbacks):
    """Three matches have waited past a lease. Sweeping returns how many are sent again."""
    ladder, bots = make.ladder(), (make.bot(), make.bot())
    for _ in range(3):
        make.ladder_match(ladder, *bots)

    def sweep():
        Match.objects.update(due_at=timezone.now() - timedelta(seconds=1))
        with django_capture_on_commit_callbacks(execute=True):
            running.sweep()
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
    monkeypatch.setattr(outages, "PAUSE_SECONDS", 0)
    failures = [OperationalError()] * 4

    def write():
        if failures:
            raise failures.pop()
        return "written"

    settings.ARENA_LEASE = timedelta(seconds=-1)
    with pytest.raises(OperationalError):
        outages.persist(write)
    settings.ARENA_LEASE = timedelta(minutes=5)
    assert outages.persist(write) == "written"
