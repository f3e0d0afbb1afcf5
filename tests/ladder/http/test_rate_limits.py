from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from ladder.http import rate_limits
from ladder.refusals import TryLater
from ladder.web import replays
from tests.e2e.servers import Redis, free_port
from tests.ladder import make

FOR_EVER = 10**10  # seconds, since Redis has a clock of its own


@pytest.fixture(scope="module")
def redis():
    with Redis() as server:
        yield server


@pytest.fixture(params=["sqlite", "redis"])
def new_counters(request, tmp_path):
    """Makes the counters as another web process would."""
    if request.param == "sqlite":
        return lambda: rate_limits.SqliteCounters(tmp_path / "rates.sqlite3")
    return lambda: rate_limits.RedisCounters(request.getfixturevalue("redis").url)


def test_no_hit_is_lost_among_threads_and_processes(new_counters):
    processes = [new_counters(), new_counters()]
    with ThreadPoolExecutor(8) as threads:
        counts = threads.map(lambda n: processes[n % 2].add_one("hits", FOR_EVER), range(800))
    assert sorted(counts) == list(range(1, 801))


def test_no_count_is_forgotten_among_many_until_its_window_has_passed(new_counters):
    counters = new_counters()
    for count in (1, 2):
        assert {counters.add_one(f"key-{n}", FOR_EVER) for n in range(1000)} == {count}
    assert [counters.add_one("old", 1) for _ in range(2)] == [1, 1]


def test_requests_share_one_connection_to_redis(redis, settings, request):
    settings.REDIS_URL = redis.url
    rate_limits.counters.cache_clear()
    request.addfinalizer(rate_limits.counters.cache_clear)
    before = rate_limits.counters().redis.info()["total_connections_received"]
    with ThreadPoolExecutor(1) as other_thread:
        other_thread.submit(
            rate_limits.check_rate, "hits", "ada", limit=1, seconds=FOR_EVER
        ).result()
    with pytest.raises(TryLater):
        rate_limits.check_rate("hits", "ada", limit=1, seconds=FOR_EVER)
    assert make.api().get("/api/v1/ladders/").status_code == 200
    assert rate_limits.counters().redis.info()["total_connections_received"] == before


def test_analysing_replays_is_limited_for_each_account_or_address(monkeypatch):
    monkeypatch.setattr(replays, "FILE_ROUNDS_A_MINUTE", 1)
    monkeypatch.setattr(replays, "REVIEWS_A_MINUTE", 1)
    ladder = make.ladder()
    match = make.rated_match(ladder, make.bot(on=ladder), make.bot(on=ladder))
    for browser in (make.browser(), make.browser(make.person())):
        files = [{"record": SimpleUploadedFile("match.json", b"{}")} for _ in range(2)]
        first, second = (browser.post("/replay/rounds/1/", file) for file in files)
        assert (first.status_code, second.status_code) == (200, 429)
        assert "Try again in" in second.json()["refusal"]
        reviews = [browser.get(f"/matches/{match.pk}/rounds/1/?review") for _ in range(2)]
        assert [review.status_code for review in reviews] == [200, 429]


def test_the_api_answers_while_redis_is_down(monkeypatch):
    down = rate_limits.RedisCounters(f"redis://127.0.0.1:{free_port()}/0")
    monkeypatch.setattr(rate_limits, "counters", lambda: down)
    assert make.api().get("/api/v1/ladders/").status_code == 200
