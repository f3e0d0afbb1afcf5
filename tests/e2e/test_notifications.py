"""A player with many tabs hears of an event on a phone in Seattle, and by mail."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.e2e.servers import wait_for
from tests.e2e.site import QuickSite
from tests.ladder.accounts.conftest import MailServer

SEATTLE = "America/Los_Angeles"
SMALL_PHONE = {"width": 360, "height": 640}
EVENING = (datetime.now(ZoneInfo(SEATTLE)) + timedelta(days=3)).replace(hour=19, minute=0)
MORE_TABS = 6  # as many as a browser has connections


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    smtp = MailServer()
    smtp.start()
    settings = {"EMAIL_URL": f"smtp://127.0.0.1:{smtp.port}", "ARENA_EAGER_MATCHES": "0"}
    options = ("--workers", "0", "--live-workers", "0")
    with QuickSite(tmp_path_factory.mktemp("site"), options=options, **settings) as site:
        site.smtp = smtp
        yield site
    smtp.stop()
    assert "Traceback" not in site.log, site.log


def open_streams(site):
    return float(re.search(r"^arena_open_streams (\S+)", site.page("/metrics").text, re.M)[1])


def test_a_player_is_told_of_a_new_start_and_called_to_each_match(site, visit):
    olga = site.api("olga")
    settings = {"name": "Cup", "format": "knockout", "best_of": 3}
    cup = olga.post("tournaments/", json=settings | {"starts_at": EVENING.isoformat()}).json()
    path = f"tournaments/{cup['id']}/"
    olga.post(path + "entrants/", json={"names": ["olga"]}).raise_for_status()

    ada = visit(f"/{path}", viewport=SMALL_PHONE, timezone_id=SEATTLE)
    page, bar = ada.page, ada.page.get_by_role("complementary", name="Notification")
    expect(page.locator("#details")).to_contain_text("19:00")  # before the server knows the zone
    ada.sign_up("ada")
    site.sql(
        "UPDATE accounts_account SET email = 'ada@example.org', "
        f"email_confirmed_at = '{datetime.now(UTC):%F %T}'"
    )
    page.goto("/notifications/mail/")
    page.get_by_label("A tournament has moved").check()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Your choice of mails is saved")).to_be_visible()
    page.goto(f"/{path}")
    page.locator("#taking-part button").first.click()
    expect(page.get_by_text("ada is entered")).to_be_visible()

    tabs = [page.context.new_page() for _ in range(MORE_TABS)]
    for tab in tabs:
        tab.goto("/notifications/")
    wait_for(lambda: open_streams(site) == 1, "one stream for all the tabs")
    tabs.pop().close()  # the one that holds it
    page.get_by_role("link", name="Add it to your calendar").focus()
    later = EVENING + timedelta(hours=1)
    olga.patch(path, json={"starts_at": later.isoformat()}).raise_for_status()
    expect(bar).to_contain_text(f"20:00 {later:%Z}")
    expect(page.locator("#details")).to_contain_text(f"20:00 {later:%Z}")
    expect(page.get_by_role("link", name="Add it to your calendar")).to_be_focused()
    expect(tabs[0]).to_have_title("(1) Cup has moved · Inbox · Crapette Arena")
    expect(tabs[0].locator("#inbox .unread")).to_contain_text("Cup has moved")
    ada.check_page()
    bar.get_by_role("button", name="Dismiss").click()
    expect(tabs[0]).to_have_title("Inbox · Crapette Arena")
    for tab in tabs:
        tab.close()
    wait_for(lambda: site.smtp.received, "the mail")
    assert f"20:00 {later:%Z}" in site.smtp.bodies("ada@example.org")[0]

    olga.post(path + "start/").raise_for_status()
    bar.get_by_role("link", name="Your match is ready").click()
    page.wait_for_url("**/play/*/")
    first = int(page.url.split("/")[-2])
    olga.post(f"tables/{first}/arrive/").raise_for_status()
    wait_for(lambda: olga.get(f"tables/{first}/").json()["status"] != "waiting", "the game")
    expect(bar).to_be_hidden()
    olga.post(f"tables/{first}/resign/").raise_for_status()
    expect(bar).to_contain_text("Your match is ready")
    call, table = bar.bounding_box(), page.locator(".live").bounding_box()
    assert call["y"] + call["height"] <= table["y"]
    assert table["y"] + table["height"] <= SMALL_PHONE["height"]
    bar.get_by_role("link").click()
    page.wait_for_url(f"**/play/{first + 1}/")
