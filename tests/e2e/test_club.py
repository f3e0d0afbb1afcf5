"""A club in Seattle holds an evening's Swiss, with the forms' defaults."""

import csv
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.e2e.browsing import PASSWORD, PHONE, follow, press
from tests.e2e.servers import wait_for
from tests.e2e.site import QuickSite

SEATTLE, BOSTON = ZoneInfo("America/Los_Angeles"), ZoneInfo("America/New_York")
EVENING = datetime.combine(datetime.now(SEATTLE).date() + timedelta(days=2), time(19), SEATTLE)
ON_A_PHONE = {"viewport": PHONE, "has_touch": True, "is_mobile": True}
ABSENT = "noel"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    options = ("--workers", "0", "--live-workers", "0")
    with QuickSite(tmp_path_factory.mktemp("site"), options=options) as site:
        yield site
    assert "Traceback" not in site.log, site.log


def in_minutes(minutes):
    """For SQL. The test brings each time forward, and so never waits for one."""
    return f"'{datetime.now(UTC) + timedelta(minutes=minutes):%F %T}'"


def join(member, name):
    page = member.page
    follow(page, "Take part")
    page.locator("#take-part").get_by_role("link", name="Sign up").click()
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign up")
    press(page, "Join")
    expect(page.get_by_text(f"{name} is on Tuesday Club.")).to_be_visible()
    return page


def sit_down(api, pages, number):
    """Everyone answers the call to this round. Returns its tables, each with those who came."""

    def paired():
        pairings = api.get("tournaments/1/pairings/").json()["results"]
        return [each for each in pairings if each["round"] == number]

    tables = {}
    for pairing in wait_for(paired, f"round {number}"):
        [table] = pairing["matches"]
        tables[table] = [name for name in sorted(pairing["players"]) if name != ABSENT]
        for name in tables[table]:
            pages[name].locator(f"#notification-bar a[href='/play/{table}/']").click()
            pages[name].wait_for_url(f"**/play/{table}/")
    return tables


def finish(site, api, pages, table, present):
    """The first by name wins: the other resigns, or never comes."""
    winner = pages[present[0]]
    if len(present) == 2:
        wait_for(lambda: api.get(f"tables/{table}/").json()["status"] != "waiting", "the clocks")
        loser = pages[present[1]]
        press(loser, "Resign")
        loser.get_by_role("dialog").get_by_role("button", name="Resign").click()
    else:
        expect(winner.locator(".message")).to_contain_text(f"Waiting for {ABSENT}")
        has_arrived = f"play_table WHERE match_id = {table} AND visits LIKE '%seen_at%'"
        wait_for(lambda: site.count(has_arrived), "the arrival")

        def has_run_out():  # again and again, since a site that stalls gives the time back
            waiting = f"match_id = {table} AND deadline IS NOT NULL"
            return not site.sql(
                f"UPDATE play_table SET deadline = {in_minutes(-1)} WHERE {waiting} RETURNING 1"
            )

        wait_for(has_run_out, "the end of the wait")
        expect(winner.locator(".verdict")).to_contain_text(f"{ABSENT} didn’t come to the table")
    expect(winner.locator(".verdict")).to_contain_text("You won")


def test_a_club_evening_goes_from_the_announcement_to_a_winner(site, visit):
    organiser = visit(timezone_id=SEATTLE.key)
    olga = organiser.page
    organiser.sign_up("olga")
    follow(olga, "Ladders")
    follow(olga, "Create a ladder")
    olga.get_by_label("A club of people").check()
    expect(olga.get_by_label("Insist on source")).to_be_hidden()
    olga.get_by_label("Name", exact=True).fill("Tuesday Club")
    press(olga, "Create it")
    press(olga, "Join")
    club = "/ladders/tuesday-club/"
    traveller = visit(club, timezone_id=BOSTON.key, **ON_A_PHONE)
    ada = join(traveller, "ada")
    ben = join(visit(club, timezone_id=SEATTLE.key), "ben")
    join(visit(club), ABSENT).close()
    pages = {"ada": ada, "ben": ben, "olga": olga}

    follow(olga, "Hold a tournament")
    olga.get_by_label("Name", exact=True).fill("Club night")
    olga.get_by_label("Start", exact=True).fill(f"{EVENING:%FT%R}")
    press(olga, "Create it")
    press(olga, "Enter them all")
    expect(olga.locator("#entrants tbody tr")).to_contain_text(["in person"] * 4)
    expect(olga.locator("#organise")).to_contain_text(f"19:00 {EVENING:%Z}")
    api = site.api()
    assert datetime.fromisoformat(api.get("tournaments/1/").json()["starts_at"]) == EVENING
    ada.reload()
    announcement = ada.locator(".event")
    expect(announcement).to_contain_text(f"22:00 {EVENING.astimezone(BOSTON):%Z}")
    expect(announcement).to_be_in_viewport()
    traveller.check_page()

    site.sql(f"UPDATE tournaments_tournament SET starts_at = {in_minutes(14)}")
    expect(ben.locator("#notification-bar")).to_contain_text("Club night starts soon")
    site.sql(f"UPDATE tournaments_tournament SET starts_at = {in_minutes(0)}")
    expect(olga.locator("#awaited li")).to_have_count(4)
    organiser.check_page()
    tables = sit_down(api, pages, 1)
    expect(ben.locator("#notification-bar")).to_be_hidden()
    for table, present in tables.items():
        finish(site, api, pages, table, present)

    tables = sit_down(api, pages, 2)  # they are called from their finished tables
    expect(ben.get_by_role("heading", level=1)).to_contain_text("Club night · Round 2")
    for table, present in tables.items():
        finish(site, api, pages, table, present)
    press(ada, "Menu")
    ada.get_by_role("dialog", name="Menu").get_by_role("link", name="Club night").click()
    expect(ada.locator(".champion")).to_contain_text("ada")
    traveller.check_page()

    follow(olga, "Back to the tournament")
    with olga.expect_download() as download:
        follow(olga, "Standings (CSV)")
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    standings = {row["name"]: (row["score"], row["forfeits"]) for row in rows}
    assert (standings["ada"], standings[ABSENT]) == (("2", "0"), ("0", "2"))
    pairings = api.get("tournaments/1/pairings/").json()["results"]
    missed = [each["decided_by"] for each in pairings if ABSENT in each["players"]]
    assert missed == ["walkover", "walkover"]
