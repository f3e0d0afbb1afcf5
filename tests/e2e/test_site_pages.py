"""An author's way through the pages, in Chromium, with real workers behind them."""

from playwright.sync_api import expect

from tests.e2e.browsing import LAPTOP, PHONE
from tests.e2e.editing import paste

PAGES = [
    "/ladders/",
    "/ladders/crapette/",
    "/ladders/crapette/entrants/pasted/",
    "/new-ladder/",
    "/matches/",
    "/submit/",
    "/runtimes/",
    "/replay/",
    "/bots/pasted/",
    "/bots/pasted/versions/1/",
    "/bots/pasted/compare/",
    "/people/ada/",
    "/account/",
    "/account/tokens/",
]


def test_a_pasted_bot_is_rated_and_a_broken_version_is_explained(visit):
    ada = visit()
    page = ada.page
    ada.sign_up("ada")
    page.goto("/submit/?ladder=crapette")
    page.get_by_label("Name").fill("pasted")
    page.get_by_role("button", name="Submit").click()
    expect(page.get_by_text("playing", exact=True)).to_be_visible()

    page.get_by_role("link", name="New version").click()
    paste(page, "import sys\nsys.stdin.readline()\n{}['legal']\n")
    page.get_by_role("button", name="Submit").click()
    expect(page.get_by_text("Version 2 failed its trial")).to_be_visible()
    expect(page.get_by_text("Version 1 plays on")).to_be_visible()

    page.goto("/matches/?player=pasted")
    page.locator("td.middle a").last.click()
    expect(page.get_by_text("Change = K")).to_be_visible()

    for viewport, scheme in [(LAPTOP, "light"), (PHONE, "dark")]:
        page.set_viewport_size(viewport)
        page.emulate_media(color_scheme=scheme)
        for path in PAGES:
            assert page.goto(path).ok
            ada.check_page()


def test_the_api_docs_work_with_nothing_from_another_site(visit, site):
    page = visit().page
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto("/api/v1/docs/")
    expect(page.get_by_text("/api/v1/runtimes/")).to_be_visible()
    assert [url for url in requested if not url.startswith((site.url, "data:"))] == []
