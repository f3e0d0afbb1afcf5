"""Eight bots play each format on real workers, and the pages are followed in a browser."""

import csv

import pytest
from playwright.sync_api import expect

from tests.e2e.browsing import PHONE
from tests.e2e.servers import wait_for
from tests.e2e.site import QuickSite

NAMES = [f"bot-{letter}" for letter in "abcdefgh"]
EAGER = """\
import json, sys
for line in sys.stdin:
    legal = json.loads(line)["legal"]
    print(json.dumps({"move": next((m for m in legal if m.endswith("-F")), legal[0])}), flush=True)
"""
SHORT = {"variant": "crapette", "target": 30}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """With eight ready bots, and no ladder matches to compete with."""
    with QuickSite(tmp_path_factory.mktemp("site"), ARENA_EAGER_MATCHES="0") as site:
        site.olga = api = site.api("olga")
        for name in NAMES:
            api.post("bots/", data={"name": name}, files={"file": ("bot.py", EAGER)})
        wait_for(
            lambda: all(api.get(f"bots/{name}/").json()["status"] == "ready" for name in NAMES),
            "the trials",
        )
        yield site
    assert "Traceback" not in site.log, site.log


def start(api, **settings):
    made = api.post("tournaments/", json={"name": "The Open"} | SHORT | settings)
    path = f"tournaments/{made.raise_for_status().json()['id']}/"
    api.post(path + "entrants/", json={"names": NAMES}).raise_for_status()
    api.post(path + "start/").raise_for_status()
    return path


def results_at_the_end(api, path):
    wait_for(lambda: api.get(path).json()["phase"] == "finished", "a winner", seconds=400)
    results = api.get(path + "results/").json()
    assert results["tournament"]["winner"] == results["standings"][0]["name"]
    assert {pairing["decided_by"] for pairing in results["pairings"]} == {"play"}
    return results


def test_a_swiss_is_organised_and_followed_in_the_browser(site, visit):
    visitor = visit()
    page = visitor.page
    visitor.sign_up("teacher")
    page.get_by_role("link", name="Tournaments").click()
    page.get_by_role("link", name="Create a tournament").click()
    expect(page.get_by_label("Each tie is")).to_be_hidden()
    page.get_by_label("Name").fill("Class Swiss")
    page.get_by_label("Points to win a match").fill("30")
    visitor.check_page()
    page.get_by_role("button", name="Create it").click()
    page.get_by_label("Names").fill(" ".join(NAMES))
    page.get_by_role("button", name="Enter these").click()
    expect(page.get_by_role("button", name="Remove")).to_have_count(8)
    visitor.check_page()
    page.get_by_role("button", name="Start now").click()

    expect(page.locator(".champion")).to_be_visible()  # with no reload of ours
    page.wait_for_load_state()
    expect(page.locator(".mark")).to_have_count(8 * 3)
    visitor.check_page()
    with page.expect_download() as download:
        page.get_by_role("link", name="Standings (CSV)").click()
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert sum(float(row["score"]) for row in rows) == 4 * 3
    expect(page.locator(".champion")).to_contain_text(rows[0]["name"])
    page.locator(".mark").first.click()
    expect(page.get_by_role("heading", level=1)).to_contain_text(rows[0]["name"])
    assert "/matches/" in page.url


def test_a_knockout_has_a_bracket_whose_ties_lead_to_their_matches(site, visit):
    path = start(site.olga, format="knockout", best_of=3)
    results = results_at_the_end(site.olga, path)
    assert all(max(pairing["scores"]) >= 2 for pairing in results["pairings"])
    visitor = visit(f"/{path}", viewport=PHONE, color_scheme="dark")
    page = visitor.page
    expect(page.locator(".tie")).to_have_count(7)
    expect(page.locator(".tie").last.locator(".winner")).to_contain_text(
        results["tournament"]["winner"]
    )
    visitor.check_page()
    page.locator(".tie").last.click()
    expect(page.locator("#tie tbody tr")).to_have_count(len(results["pairings"][-1]["matches"]))
    visitor.check_page()


def test_a_person_enters_and_the_page_keeps_them_posted(site, visit):
    api = site.olga
    made = api.post("tournaments/", json={"name": "Mixed", "format": "knockout"} | SHORT)
    path = f"tournaments/{made.json()['id']}/"
    visitor = visit(viewport=PHONE)
    page = visitor.page
    visitor.sign_up("ada")
    page.goto(f"/{path}")
    page.get_by_role("button", name="Enter").click()
    expect(page.get_by_role("button", name="Withdraw")).to_be_visible()
    api.post(path + "entrants/", json={"names": NAMES[:3]}).raise_for_status()
    expect(page.locator("#entrants tbody tr")).to_have_count(4)
    visitor.check_page()

    api.post(path + "start/").raise_for_status()
    expect(page.get_by_role("link", name="Go to your table")).to_be_visible()
    frame = page.get_by_role("region", name="Bracket")
    frame.evaluate("frame => frame.scrollLeft = 30")
    pairs = [pairing["players"] for pairing in api.get(path + "pairings/").json()["results"]]
    [opponent] = [name for pair in pairs if "ada" in pair for name in pair if name != "ada"]
    api.delete(f"{path}entrants/{opponent}/").raise_for_status()
    expect(page.locator(".tie.walkover .winner")).to_contain_text("ada")
    assert frame.evaluate("frame => frame.scrollLeft") == 30

    page.get_by_text("Withdraw", exact=True).click()
    page.get_by_role("button", name="Withdraw for good").click()
    expect(page.locator(".champion")).to_contain_text("bot-")


@pytest.mark.parametrize(("slug", "matches"), [("round-robin", 28), ("double-round-robin", 56)])
def test_a_round_robin_fills_its_crosstable(site, visit, slug, matches):
    api = site.olga
    path = start(api, format=slug)
    if slug == "round-robin":
        wait_for(lambda: api.get(path).json()["round"] > 1, "the second round")
        site.stop()
        site.start()
    results = results_at_the_end(api, path)
    assert [len(pairing["matches"]) for pairing in results["pairings"]] == [1] * matches
    visitor = visit(f"/{path}", viewport=PHONE)
    expect(visitor.page.locator(".mark:not(.open)")).to_have_count(2 * matches)
    visitor.check_page()
    visitor.page.get_by_role("link", name="Round 2", exact=True).click()
    expect(visitor.page.get_by_role("heading", name="Round 2")).to_be_visible()
    expect(visitor.page.locator("#boards tbody tr")).to_have_count(4)
    visitor.check_page()
