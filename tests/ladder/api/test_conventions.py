"""What holds for every route: errors, paging, caching, CORS and rate limits."""

import gzip
import json
import re

import pytest
from asgiref.sync import async_to_sync
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from ladder.matches.models import Match
from ladder.replays import archive
from tests.ladder import make
from tests.ladder.api import world


@pytest.fixture
def club():
    club = make.ladder("club")
    ant, bee = make.bot("ant", on=club), make.bot("bee", on=club)
    for _ in range(5):
        make.rated_match(club, ant, bee)
    return club


def test_the_schema_is_valid_and_builds_with_no_warning(tmp_path):
    call_command("spectacular", "--fail-on-warn", "--validate", file=tmp_path / "schema.yaml")
    assert "/api/v1/bots/{name}/" in (tmp_path / "schema.yaml").read_text()


def test_every_error_has_a_code_and_a_sentence():
    api = make.api(make.person())
    empty = {"name": "x", "file": SimpleUploadedFile("bot.py", b"")}
    errors = [
        api.post("/api/v1/bots/", {"name": "a b"}, format="multipart"),
        api.post("/api/v1/bots/", empty, format="multipart"),
        api.post("/api/v1/bots/", {}),
        api.post("/api/v1/ladders/", "{", content_type="application/json"),
        api.put("/api/v1/ladders/"),
        api.get("/api/v1/no%0Athing/"),
        api.get("/api/v1/matches/?variant=poker"),
        make.api().get("/api/v1/bots/", headers={"Authorization": "Bearer wrong"}),
    ]
    assert [(error.status_code, error.json()["code"]) for error in errors] == [
        (400, "invalid"),
        (400, "bad-package"),
        (415, "unsupported-media-type"),
        (400, "parse-error"),
        (405, "method-not-allowed"),
        (404, "not-found"),
        (400, "invalid"),
        (401, "authentication-failed"),
    ]
    assert "name: Use only letters" in errors[0].json()["detail"]


def test_a_cursor_misses_nothing_while_the_list_grows(club):
    ids, url = [], "/api/v1/matches/?limit=2"
    before = list(Match.objects.order_by("-pk").values_list("pk", flat=True))
    while url:
        page = make.api().get(url).json()
        ids, url = ids + [match["id"] for match in page["results"]], page["next"]
        make.ladder_match(club, make.bot(), make.bot())
    assert ids == before


def test_ranks_carry_on_across_pages(club):
    page = make.api().get("/api/v1/ladders/club/standings/?limit=1").json()
    [second] = make.api().get(page["next"]).json()["results"]
    assert (second["rank"], second["name"], second["form"]) == (2, "bee", "LLLLL")


def test_replays_and_standings_have_etags(club):
    def changed(url, etag):
        return make.api().get(url, headers={"If-None-Match": etag}).status_code != 304

    urls = [
        f"/api/v1/matches/{Match.objects.first().pk}/replay/",
        "/api/v1/ladders/club/standings/",
    ]
    etags = {url: make.api().get(url)["ETag"] for url in urls}
    assert [changed(*each) for each in etags.items()] == [False, False]
    make.bot(on=club)
    assert [changed(*each) for each in etags.items()] == [False, True]


def test_another_site_may_read_the_api_and_no_more():
    origin = {"Origin": "https://example.invalid"}
    assert make.api().get("/api/v1/bots/", headers=origin)["Access-Control-Allow-Origin"] == "*"
    assert "Access-Control-Allow-Origin" not in make.browser().get("/ladders/", headers=origin)
    asking = origin | {"Access-Control-Request-Method": "POST"}
    allowed = make.api().options("/api/v1/bots/", headers=asking)["Access-Control-Allow-Methods"]
    assert allowed == "GET, HEAD"


def test_each_token_and_each_address_has_its_own_rate(settings, wait):
    assert settings.ARENA_TOKEN_REQUESTS_PER_SECOND >= 20
    settings.ARENA_TOKEN_REQUESTS_PER_SECOND, settings.ARENA_VISITOR_REQUESTS_PER_SECOND = 2, 1

    def allowed(client, **extra):
        answers = [client.get("/api/v1/runtimes/", **extra) for _ in range(21)]
        assert answers[-1].json()["code"] == "rate-limit"
        assert answers[-1]["Retry-After"] == "9"
        return sum(answer.status_code == 200 for answer in answers)

    ada = make.person()
    assert allowed(make.api(ada)) == allowed(make.api(ada)) == 20
    assert allowed(make.api()) == allowed(make.api(), REMOTE_ADDR="127.0.0.2") == 10
    wait(seconds=10)
    assert allowed(make.api()) == 10


def test_the_archive_gives_each_finished_match_once_across_batches(club, monkeypatch):
    async def read(response):
        return [chunk async for chunk in response]

    def ids(query):
        chunks = async_to_sync(read)(make.api().get("/api/v1/archive/", query))
        return [json.loads(line)["id"] for line in gzip.decompress(b"".join(chunks)).splitlines()]

    monkeypatch.setattr(archive, "BATCH", 2)
    first, *middle, last = finished = list(Match.objects.order_by("pk"))
    Match.objects.filter(pk__in=[m.pk for m in middle]).update(finished_at=first.finished_at)
    make.ladder_match(club, make.bot(), make.bot())
    assert ids({"ladder": "club"}) == [match.pk for match in finished]
    assert ids({"bot": "ant", "since": last.finished_at.isoformat()}) == [last.pk]
    assert ids({"bot": "nobody"}) == []


def test_odd_input_is_refused_and_never_a_server_error(club):
    api = make.api(club.entries.first().player.bot.owner)
    answers = [
        api.get("/api/v1/matches/?cursor=cD1hYmM="),
        api.get("/api/v1/archive/", {"since": "0001-01-01T00:00:00+14:00"}),
        api.get("/api/v1/archive/", {"since": "9999-12-31T23:59:59-14:00"}),
        api.patch("/api/v1/bots/ant/", rb'{"state": "\ud800"}', content_type="application/json"),
    ]
    assert [answer.status_code for answer in answers] == [404, 400, 400, 400]


def test_no_address_breaks_on_a_huge_number_or_a_nul(club):
    browser, api = make.browser(make.person()), make.api(make.person())
    for route, _ in world.routes():
        if "<" in route and not route.startswith("admin/"):
            url = "/" + re.sub(r"<[^>]+>", "a%00", re.sub(r"<int:\w+>", "9" * 30, route))
            url = url.replace("ladders/a%00", "ladders/club")
            client = api if url.startswith("/api/") else browser
            assert client.get(url).status_code < 500, url
            assert client.post(url).status_code < 500, url


def test_a_form_encoded_ladder_has_the_same_defaults(prepared):
    form = {"name": "Club", "variant": "crapo"}
    made = make.api(make.person()).post("/api/v1/ladders/", form, format="multipart")
    assert made.json()["has_house_bots"]
