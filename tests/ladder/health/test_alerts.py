"""Each way for a queue to grow has its own alert, wherever an operator looks."""

import logging
import shutil
from datetime import timedelta
from html import unescape
from types import SimpleNamespace

import pytest
from django.db.models import F
from django.utils import timezone
from django.utils.html import strip_tags

from ladder.health.alerts import Kind, find_alerts
from ladder.health.monitor import Monitor
from ladder.health.status import SiteStatus
from ladder.matches.models import Match
from ladder.ops.management.commands import doctor
from ladder.workers import queues
from ladder.workers.models import Worker
from tests.ladder import make
from tests.ladder.health.test_status import metrics, page

HOUR = timedelta(hours=1)


@pytest.fixture(autouse=True)
def _a_busy_site_with_a_match_waiting():
    for role in Worker.Role:
        make.worker(role=role)
    make.ladder_match(make.ladder(), make.bot(), make.bot())


def wait_long():
    Match.objects.update(due_at=F("due_at") - HOUR)


def change(role, **fields):
    Worker.objects.filter(role=role).update(**fields)


def silence(role):
    change(role, seen_at=timezone.now() - HOUR)


def idle(role):
    change(role, idle_since=F("seen_at") - HOUR)


def refuse(queue):
    raise ConnectionRefusedError("redis.internal:6379")


def fill_the_disk(patch):
    patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    Worker.objects.all().delete()  # they can't write their rows


def kinds():
    return [alert.kind for alert in find_alerts(SiteStatus())]


# Each cause, and a part of its remedy.
CAUSES = {
    Kind.DISK_FULL: (fill_the_disk, "cache may be deleted"),
    Kind.BROKER_DOWN: (lambda patch: patch.setattr(queues, "length", refuse), "sent again"),
    Kind.NO_SCHEDULER: (lambda _: (silence("scheduler"), idle("matches")), "Start schedule"),
    Kind.NO_MATCH_WORKER: (lambda _: silence("matches"), "Start work."),
    Kind.NO_LIVE_WORKER: (lambda _: (silence("live"), Match.objects.update(worker="w")), "--live"),
    Kind.BROKEN_WORKER: (
        lambda _: (change("live", faults=["java"]), Match.objects.update(worker="w")),
        "Run doctor",
    ),
    Kind.NO_SANDBOX: (lambda _: change("matches", runtimes={}, problem="Use Linux."), "Use Linux"),
    Kind.NO_RUNTIME: (lambda _: Match.objects.update(queue="match-c-java"), "gcc and javac"),
    Kind.UNDELIVERED: (lambda _: idle("matches"), "the same REDIS_URL"),
    Kind.TOO_FEW_WORKERS: (lambda _: None, "Start more of work,"),
    Kind.UNRATED: (
        lambda _: Match.objects.update(
            due_at=None, needs_settling=True, finished_at=timezone.now() - HOUR
        ),
        "settle_match",
    ),
}


@pytest.mark.parametrize("kind", Kind)
def test_the_page_the_metrics_the_log_and_doctor_name_the_one_cause(kind, monkeypatch, caplog):
    cause, remedy = CAUSES[kind]
    assert kinds() == []
    wait_long()
    cause(monkeypatch)
    assert kinds() == [kind]
    assert "No worker is up" not in page()

    found = metrics()
    assert {each: found["arena_concern", each] for each in Kind} == {k: k == kind for k in Kind}
    assert "redis.internal" not in page()
    monitor = Monitor()
    monitor.log_alerts(), monitor.log_alerts()
    report = " ".join(finding.detail for finding in doctor.site_findings(SiteStatus()))
    for text in (unescape(strip_tags(page())), caplog.text, report):
        assert remedy in text.replace("`", "")


def test_a_job_that_was_just_made_is_no_alert_even_to_a_long_idle_worker():
    idle("matches")
    assert kinds() == []


def test_a_worker_between_two_jobs_is_not_taken_for_idle():
    wait_long()
    change("matches", idle_since=F("seen_at") - timedelta(seconds=1))
    assert kinds() == [Kind.TOO_FEW_WORKERS]


def test_one_worker_that_gets_no_jobs_is_named_among_many_that_do():
    wait_long()
    unreached = make.worker(idle_since=timezone.now() - HOUR)
    [alert] = find_alerts(SiteStatus())
    assert (alert.kind, alert.workers) == (Kind.UNDELIVERED, (unreached.name,))


def test_people_are_less_patient_than_matches():
    Match.objects.update(due_at=F("due_at") - timedelta(seconds=15))
    assert kinds() == []
    Match.objects.update(queue=queues.for_turn("python"))
    [alert] = find_alerts(SiteStatus())
    assert "work --live" in alert.remedy


def test_a_halted_worker_counts_as_none():
    change("matches", runtimes={}, faults=["disk"], is_halted=True)
    assert kinds() == [Kind.NO_MATCH_WORKER, Kind.BROKEN_WORKER]
    assert "takes no jobs: its disk is full" in page()
    assert metrics()["arena_halted_workers",] == 1


def test_the_log_has_a_lasting_alert_once_and_then_its_end_and_nothing_of_a_restart(caplog):
    caplog.set_level(logging.INFO, "ladder.health.monitor")
    monitor = Monitor()
    for is_halted in (True, False, True, True, True, False, False):
        change("live", is_halted=is_halted)
        monitor.log_alerts()
    assert [message[:14] for message in caplog.messages] == ["No live worker", "No longer so: "]


def test_the_log_does_not_call_a_queue_well_because_the_broker_went_down(caplog, monkeypatch):
    caplog.set_level(logging.INFO, "ladder.health.monitor")
    wait_long()
    monitor = Monitor()
    monitor.log_alerts(), monitor.log_alerts()
    monkeypatch.setattr(queues, "length", refuse)
    monitor.log_alerts(), monitor.log_alerts()
    assert [record.concern for record in caplog.records] == [Kind.TOO_FEW_WORKERS, Kind.BROKER_DOWN]
