"""What goes wrong outside a route's own code is still answered as a code and a sentence."""

import pytest

from ladder.seasons.models import Ladder
from ladder.workers.fleet import Fleet
from tests.ladder import make


def test_a_read_without_the_last_slash_is_sent_on():
    answer = make.api().get("/api/v1/matches?limit=2")
    assert (answer.status_code, answer["Location"]) == (301, "/api/v1/matches/?limit=2")


def test_a_write_without_the_last_slash_is_refused_and_told_where_to_go():
    answer = make.api(make.person()).post("/api/v1/ladders", {"name": "x", "variant": "crapo"})
    assert answer.status_code == 404
    assert answer.json()["detail"].endswith("send this to /api/v1/ladders/")
    assert not Ladder.objects.exists()


@pytest.mark.parametrize("route", ["", "nothing", "nothing/", "ladders//", "bots/a/b.json"])
def test_an_unknown_route_is_told_where_the_list_is(route):
    answer = make.api().get(f"/api/v1/{route}")
    assert (answer.status_code, answer.json()["code"]) == (404, "not-found")
    assert "/api/v1/docs/" in answer.json()["detail"]


def test_json_that_is_nested_too_deeply_is_the_senders_fault():
    api = make.api(make.person())
    answer = api.post("/api/v1/ladders/", "[" * 100_000, content_type="application/json")
    assert (answer.status_code, answer.json()["code"]) == (400, "parse-error")


def test_a_breakdown_is_json_in_the_api_and_a_page_elsewhere(monkeypatch):
    monkeypatch.setattr(Fleet, "offered_languages", lambda _: 1 / 0)
    visitor = make.browser()
    visitor.raise_request_exception = False
    answer, page = visitor.get("/api/v1/runtimes/"), visitor.get("/runtimes/")
    assert (answer.status_code, answer.json()["code"]) == (500, "server-error")
    assert (page.status_code, "Something broke" in page.text) == (500, True)
