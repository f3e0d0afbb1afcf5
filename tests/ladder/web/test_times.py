"""Times are shown and typed in the viewer's zone. The API and calendar files stay in UTC."""

import re
from datetime import UTC, datetime

import pytest
from django.utils import timezone
from icalendar import Calendar

from ladder.tournaments import organising
from ladder.tournaments.models import Tournament
from tests.ladder import make
from tests.ladder.tournaments import holding

SEATTLE = "America/Los_Angeles"
FORM = {"name": "Cup", "format": "swiss", "best_of": 1, "admits": "both", "target": 150}
FORM |= {"variant": "crapette", "wait_minutes": 10}


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.fixture(autouse=True)
def _in_march(wait):
    """In 2027 Seattle's clocks go forward on 14 March, and back on 7 November."""
    wait(seconds=(utc("2027-03-13T23:30") - timezone.now()).total_seconds())


def browser_in(zone, account=None):
    client = make.browser(account)
    client.cookies["time_zone"] = zone
    return client


def create(**fields):
    return browser_in("Asia/Tokyo", make.person("olga")).post("/tournaments/new/", FORM | fields)


@pytest.mark.parametrize(
    ("typed", "zone", "stored"),
    [
        ("2027-03-13T19:00", SEATTLE, "2027-03-14T03:00"),
        ("2027-03-14T19:00", SEATTLE, "2027-03-15T02:00"),
        ("2027-03-14T19:00", "Asia/Calcutta", "2027-03-14T13:30"),
        ("2027-03-14T19:00", "", "2027-03-14T19:00"),
    ],
)
def test_a_time_is_read_in_the_zone_that_its_form_names(typed, zone, stored):
    assert create(starts_at=typed, **{"starts_at_zone": zone} if zone else {}).status_code == 302
    assert Tournament.objects.get().starts_at == utc(stored)


@pytest.mark.parametrize(
    ("typed", "zone", "message"),
    [
        ("2027-03-14T02:30", SEATTLE, "There is no 02:30 on that day in America/Los Angeles"),
        ("2027-11-07T01:30", SEATTLE, "01:30 happens twice on that day in America/Los Angeles"),
        ("2027-03-14T19:00", "Mars/Olympus", "Reload the page"),
        ("9999-12-31T23:59", SEATTLE, "Enter a valid date/time"),
        ("2027-03-01T19:00", SEATTLE, "It is now 14 Mar 2027, 08:30 JST"),
    ],
)
def test_a_time_that_cannot_be_used_is_explained_and_kept(typed, zone, message):
    page = create(starts_at=typed, starts_at_zone=zone).text
    assert message in page
    assert f'value="{typed}"' in page
    assert not Tournament.objects.exists()


@pytest.mark.parametrize("start", ["2027-11-07T08:30", "2027-11-07T09:30"])
def test_saving_the_settings_keeps_a_start_in_the_hour_that_happens_twice(start):
    cup = holding.announced(starts_at=utc(start))
    olga, url = browser_in(SEATTLE, cup.organiser), f"/tournaments/{cup.pk}/settings/"
    page = olga.get(url)
    assert "In America/Los Angeles, where it is now 15:30 PST" in page.text
    times = dict(re.findall(r'name="(starts_at\w*)" value="(.*?)"', page.text))
    assert times["starts_at"] == "2027-11-07T01:30"
    assert olga.post(url, FORM | times).status_code == 302
    assert holding.fresh(cup).starts_at == utc(start)


def test_each_viewer_sees_their_own_zone_and_the_api_stays_in_utc():
    cup = holding.announced(starts_at=utc("2027-03-14T11:00"))
    shown = {
        SEATTLE: "14 Mar 2027, 04:00 PDT",
        "Asia/Dubai": "14 Mar 2027, 15:00 UTC+04",
        "no such zone": "14 Mar 2027, 11:00 UTC",
    }
    for zone, time in shown.items():
        page = browser_in(zone).get(cup.get_absolute_url()).text
        assert f">{time}</time>" in page
        assert "in 11\xa0hours" in page
        answer = browser_in(zone).get(f"/api/v1/tournaments/{cup.pk}/").json()
        assert answer["starts_at"] == "2027-03-14T11:00:00Z"


def test_a_season_that_never_ends_can_be_seen_from_the_east():
    ladder = make.ladder(owner=make.person())
    ladder.seasons.update(ends_at=utc("9999-12-31T23:59"))
    page = browser_in("Asia/Tokyo").get(ladder.get_absolute_url())
    assert "31 Dec 9999, 23:59 UTC" in page.text


def test_a_calendar_file_follows_its_tournament():
    name = "Coupe d’été; a, b\r\nSTATUS:TENTATIVE"
    cup = holding.announced(name=name, description="é" * 200)
    url = f"/tournaments/{cup.pk}/calendar.ics"
    assert "has no start time yet" in make.browser().get(url).text

    def download():
        [event] = Calendar.from_ical(browser_in(SEATTLE).get(url).content).events
        return event

    organising.update_tournament(cup, {"starts_at": utc("2027-03-15T02:00")})
    assert url in make.browser().get(cup.get_absolute_url()).text
    assert b"\r\nDTSTART:20270315T020000Z\r\n" in browser_in(SEATTLE).get(url).content
    first = download()
    assert (first["summary"], first["status"]) == (name.replace("\r", ""), "CONFIRMED")
    organising.cancel(cup)
    second = download()
    assert (second["uid"], second["status"]) == (first["uid"], "CANCELLED")
    assert second["sequence"] > first["sequence"]
