"""The status page and the metrics."""

import shutil
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import OperationalError, connection
from django.db.models import F
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from ladder.accounts.models import Account
from ladder.health import storage
from ladder.matches.models import Match
from ladder.submissions import uploads
from ladder.workers import leases
from tests.ladder import make


def page():
    return make.browser().get("/status/").text


def metrics():
    families = text_string_to_metric_families(make.browser().get("/metrics").text)
    samples = [sample for family in families for sample in family.samples]
    return {(sample.name, *sample.labels.values()): sample.value for sample in samples}


@pytest.fixture
def staffed():
    return [make.worker(role=role) for role in ("matches", "live", "scheduler")]


def test_a_site_in_order_lists_its_workers_and_their_runtimes(staffed):
    make.worker(runtimes={"python": "3.11.7", "rust": "1.63.0"})
    assert "Everything is running." in page()
    assert "rust&nbsp;1.63.0" in page()
    assert "<dt>Usual wait for a worker</dt><dd>–</dd>" in page()
    found = metrics()
    assert (found["arena_workers", "matches"], found["arena_runtimes", "rust"]) == (2, 1)
    assert (found["arena_broker_up",], found["arena_concerns",]) == (1, 0)


def test_only_operators_see_the_names_of_hosts_and_of_who_fills_the_queues():
    broken = make.worker(faults=["java"])
    ladder, bots = make.ladder(), (make.bot(), make.bot())
    for _ in range(3):
        leases.claim(Match.objects.all(), make.ladder_match(ladder, *bots).pk, broken.name)
    for _ in range(2):
        make.ladder_match(ladder, bots[0], make.bot(owner=bots[0].owner))
    uploads.add_version(bots[0], make.package())
    for viewer in (None, make.person()):
        for route in ("/status/", "/metrics", "/runtimes/", "/matches/1/", "/api/v1/matches/"):
            assert broken.name not in make.browser(viewer).get(route).text, route
        assert bots[0].owner.name not in make.browser(viewer).get("/status/").text
    seen = make.browser(Account.objects.create_superuser("root")).get("/status/").text
    assert f"Worker: {broken.name}" in seen
    assert f">{bots[0].owner}</a> (3)." in seen
    assert bots[1].owner.name not in seen


@pytest.mark.parametrize(
    ("header", "status"), [("Bearer sesame", 200), ("Bearer sésame", 401), ("", 401)]
)
def test_the_metrics_ask_for_their_token_once_there_is_one(settings, header, status):
    settings.ARENA_METRICS_TOKEN = "sesame"
    response = make.browser().get("/metrics", headers={"Authorization": header})
    assert response.status_code == status
    assert ("arena_workers" in response.text) == (status == 200)


def test_a_queue_shows_its_depth_and_its_longest_wait(staffed):
    ladder, bots = make.ladder(), (make.bot(), make.bot())
    first, *_ = (make.ladder_match(ladder, *bots) for _ in range(3))
    leases.claim(Match.objects.all(), first.pk, "someone")
    Match.objects.update(due_at=F("due_at") - timedelta(hours=1))
    found = metrics()
    assert found["arena_queue_waiting", "match-python"] == 2
    assert found["arena_queue_running", "match-python"] == 1
    assert 3600 <= found["arena_queue_wait_seconds", "match-python"] < 4000
    assert "match-python" in page()


def test_the_pace_is_of_matches_that_ended_lately():
    ladder = make.ladder()
    bots = make.bot(on=ladder), make.bot(on=ladder)
    old, *_ = (make.rated_match(ladder, *bots, cause=cause) for cause in (None, None, "time"))
    Match.objects.filter(pk=old.pk).update(finished_at=timezone.now() - timedelta(hours=1))
    Match.objects.update(started_at=F("finished_at") - timedelta(seconds=2))
    Match.objects.update(created_at=F("started_at") - timedelta(seconds=7))
    found = metrics()
    assert found["arena_recent_matches", "target"] == found["arena_recent_matches", "forfeit"] == 1
    assert (found["arena_match_wait_seconds",], found["arena_match_seconds",]) == (7, 2)


def test_a_full_disk_is_named_even_if_the_database_cannot_be_opened(monkeypatch):
    def refuse(*_):
        raise OperationalError("disk I/O error")

    browser = make.browser(make.person())
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    with connection.execute_wrapper(refuse):
        assert "The disk is full" in browser.get("/status/").text


def test_healthz_minds_the_disk_only_if_the_sites_data_is_on_it(monkeypatch, settings):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    assert make.browser().get("/healthz").status_code == 503
    settings.REDIS_URL = "redis://127.0.0.1/0"
    monkeypatch.setattr(storage, "connection", SimpleNamespace(vendor="postgresql"))
    assert not storage.is_full()
