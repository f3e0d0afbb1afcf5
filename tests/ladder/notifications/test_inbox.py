"""Reading notifications on the page and through the API, and how long they are kept."""

import json

from asgiref.sync import async_to_sync
from django.db import connection
from django.test.utils import CaptureQueriesContext

from ladder.administration.account_deletion import delete_account
from ladder.notifications import inbox, mailing
from ladder.notifications.models import Kind, MailSettings, Notification
from ladder.tasks.periodic import tidy_up
from tests.ladder import make
from tests.ladder.accounts.test_export import files_of, lines
from tests.ladder.tournaments.holding import in_minutes


def invite(account, ladder="Club"):
    """Returns the id of a new notification from Olga."""
    key, olga = Notification.objects.count(), make.person("olga")
    inbox.notify([account.pk], Kind.INVITATION, key, "/ladders/", player_id=olga.pk, ladder=ladder)
    return account.notifications.latest("pk").pk


def unread_ids():
    return set(Notification.objects.unread().values_list("pk", flat=True))


def test_the_inbox_shows_only_ones_own_as_text_and_marks_only_what_it_showed():
    ada, bob = make.person("ada"), make.person("bob")
    shown, others = invite(ada, "<b>Club</b>"), invite(bob, "Secret")
    browser = make.browser(ada)
    page = browser.get("/notifications/").text
    assert "You are invited to &lt;b&gt;Club&lt;/b&gt;" in page
    assert "Secret" not in page
    assert f'name="newest" value="{shown}"' in page
    later = invite(ada)
    browser.post("/notifications/", {"newest": others})
    assert unread_ids() == {others, later}
    make.browser().post("/notifications/read/", {"id": [others]})
    browser.post("/notifications/read/", {"id": [others, later, "x", "9" * 30]})
    assert unread_ids() == {others}


def test_the_api_lists_filters_and_marks():
    ada = make.person("ada")
    first, second, others = invite(ada), invite(ada), invite(make.person("bob"))
    api = make.api(ada)
    assert api.post("/api/v1/notifications/read/", {"ids": [first, others]}).status_code == 204
    assert unread_ids() == {second, others}
    assert [n["id"] for n in api.get("/api/v1/notifications/").json()["results"]] == [second, first]
    assert api.get("/api/v1/notifications/?kind=trial").json()["results"] == []
    [only] = api.get("/api/v1/notifications/?unread=true").json()["results"]
    assert only.pop("created_at").endswith("Z")
    assert only == {
        "id": second,
        "kind": "invitation",
        "title": "You are invited to Club",
        "detail": "olga has invited you to join.",
        "url": "http://testserver/ladders/",
        "player": "olga",
        "data": {"ladder": "Club"},
        "due_at": None,
        "read_at": None,
    }


def test_a_waiting_match_comes_first_and_queries_do_not_grow_with_the_inbox():
    ada = make.person("ada")
    facts = {"player_id": make.person("bob").pk, "due_at": in_minutes(10), "outcome": "accepted"}
    inbox.notify([ada.pk], Kind.MATCH_READY, 1, "/play/1/", **facts)
    for _ in range(25):
        invite(ada)
    browser, api = make.browser(ada), make.api(ada)
    for client, url in [(browser, "/notifications/"), (api, "/api/v1/notifications/")]:
        with CaptureQueriesContext(connection) as queries:
            assert client.get(url).status_code == 200
        assert len(queries) <= 4

    with CaptureQueriesContext(connection) as queries:
        response = browser.get("/notifications/events/")
    assert len(queries) <= 4
    state = json.loads(async_to_sync(body_of)(response).removeprefix(b"data:"))
    assert (state["unread"], state["items"][0]["kind"]) == (26, "match-ready")


async def body_of(response):
    return b"".join([chunk async for chunk in response])


def test_they_are_exported_and_go_with_the_account():
    ada, bob = make.person("ada"), make.person("bob")
    invite(ada), invite(bob)
    mailing.choose_mailed_kinds(ada, ["trial"], time_zone="Europe/Paris")
    files = files_of(ada)
    [line] = lines(files["notifications.jsonl"])
    assert (line["kind"], line["about"], line["data"]) == ("invitation", "olga", {"ladder": "Club"})
    mail = json.loads(files["account.json"])["mail"]
    assert mail == {"kinds": ["trial"], "time_zone": "Europe/Paris"}

    delete_account(ada)
    delete_account(make.person("olga"))
    inbox.notify([ada.pk], Kind.BENCHED, 1, "/")
    assert [each.account for each in Notification.objects.all()] == [bob]
    assert not MailSettings.objects.exists()
    assert "olga" not in make.browser(bob).get("/notifications/").text


def test_they_are_cleared_away_after_ninety_days(wait):
    ada = make.person("ada")
    invite(ada)
    wait(days=2)
    newer = invite(ada)
    wait(days=89)
    tidy_up()
    assert unread_ids() == {newer}
