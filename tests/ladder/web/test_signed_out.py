"""Pages that are still open when their session ends or begins."""

import html
import re

import pytest

from ladder.play.models import Table
from tests.ladder import make
from tests.ladder.api import world
from tests.ladder.web.sending import OpenPage, strict_browser

ADA = {"username": "ada", "password": make.PASSWORD}


def header_links(response):
    header = response.text.partition('aria-label="Account"')[2].partition("</nav>")[0]
    return [html.unescape(link) for link in re.findall('href="(.+?)"', header)]


def test_a_button_leads_through_signing_in_and_back_to_its_page():
    bot = make.bot("ant", make.person("ada"))
    page = OpenPage(strict_browser(bot.owner), "/bots/ant/?a=1&b=2")
    page.send("/sign-out/")
    asked = page.send("/bots/ant/state/", state="paused", follow=True)
    assert "You are signed out" in asked.text
    back = OpenPage(page.browser, asked.redirect_chain[-1][0]).send(**ADA, follow=True)
    assert (back.redirect_chain[-1][0], "wasn’t done" in back.text) == (page.path, True)
    bot.refresh_from_db()
    assert bot.state == "active"
    page.send("/bots/ant/state/", state="paused")
    bot.refresh_from_db()
    assert bot.state == "paused"


def test_no_address_is_come_back_to_after_a_post_and_none_shows_a_browser_405(prepared):
    browser, asked_to_sign_in = make.browser(), 0
    for route, _ in world.routes():
        if not route.startswith(("api/", "admin/")):
            url = "/" + re.sub("<[^>]+>", "1", route)
            onward = browser.post(url, headers={"Referer": "/rules/"}).get("Location", "")
            if onward.startswith("/sign-in/") and url != "/not-done/":
                assert onward == "/sign-in/?next=/not-done/%3Fnext%3D/rules/", url
                asked_to_sign_in += 1
            opened = browser.get(url, headers={"Accept": "text/html"}, follow=True)
            assert opened.status_code != 405, url
    assert asked_to_sign_in > 30


def test_a_buttons_address_opens_the_page_above_it():
    assert strict_browser().get("/account/tokens/1/revoke/").url == "/account/tokens/"


@pytest.mark.parametrize(
    "page",
    ["http://example.invalid/", "//example.invalid", "http://testserver//x.invalid", "a", ""],
)
def test_only_a_page_of_this_site_is_gone_back_to(page):
    assert make.browser(make.person()).get("/not-done/", {"next": page}).url == "/"


def test_a_poll_takes_the_whole_page_to_sign_in():
    headers = {"HX-Request": "true", "HX-Current-URL": "http://testserver/comparisons/1/?a=1"}
    answer = make.browser().get("/comparisons/1/", headers=headers)
    assert (answer.status_code, answer.content) == (200, b"")
    assert answer["HX-Redirect"] == "/sign-in/?next=/comparisons/1/%3Fa%3D1"


def test_a_page_still_works_after_signing_up_in_another_tab(prepared):
    home = OpenPage(strict_browser(), "/")
    table = home.send("/play/now/").url
    OpenPage(home.browser, "/sign-up/").send(name="ada", password=make.PASSWORD)
    moved = home.browser.post(f"{table}arrive/", headers={"X-CSRFToken": home.token})
    assert moved.json()["refusal"] is None
    home.send("/play/now/")
    assert Table.objects.of(make.person("ada")).count() == 1
    assert home.send("/sign-out/", headers={"Origin": "http://example.invalid"}).status_code == 403


def test_with_no_cookies_left_the_refusal_links_back_to_the_page():
    page = OpenPage(strict_browser(make.person()), "/account/")
    page.browser.cookies.clear()
    refused = page.send("/sign-out/")
    assert (refused.status_code, '<a href="/account/">Open' in refused.text) == (403, True)
    assert header_links(refused)[0] == "/sign-in/?next=/account/"


@pytest.mark.parametrize(
    ("page", "query"),
    [
        ("/matches/?result=drawn", "?next=/matches/%3Fresult%3Ddrawn"),
        ("/sign-in/?next=/rules/", "?next=/rules/"),
        ("/sign-up/", ""),
        ("/reset/MQ/a-secret/", ""),
        ("/", ""),
    ],
)
def test_the_headers_links_keep_the_page(prepared, page, query):
    assert header_links(make.browser().get(page)) == [f"/sign-in/{query}", f"/sign-up/{query}"]
