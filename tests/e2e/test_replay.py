"""Replays, the front page and the rules in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from bots.house.greedy.main import choose
from bots.record import to_json
from bots.sdk import selfplay
from tests.e2e.browsing import LAPTOP, PHONE
from tests.e2e.playing import StackedSite, TablePage

STORE_MATCH = """
from pathlib import Path
from bots.log import Log
from bots.record import read_records
from ladder.matches import creation, finishing, logs
from ladder.submissions.models import Bot

bot = Bot.objects.get(name="house:greedy").current
match = creation.create_match(creation.Terms("crapette", 150), bot, bot)
finishing.finish_match(match, next(read_records(Path({path!r}).read_bytes())))
log = Log()
log.write(0, "<b>first thoughts</b>", is_note=True)
for seat in match.seats.all():
    logs.store_log(seat, log)
"""


@pytest.fixture(scope="module")
def record():
    return selfplay.play(choose, choose, "crapette", "replay", target=150)


@pytest.fixture(scope="module")
def site(tmp_path_factory, record):
    with StackedSite(tmp_path_factory.mktemp("site")) as site:
        path = site.folder / "match.json"
        path.write_bytes(to_json(record))
        site.stack(record.seed)
        site.manage("shell", "--command", STORE_MATCH.format(path=str(path)))
        yield site
    assert "Traceback" not in site.log, site.log


def expect_at(page, number, move):
    expect(page.locator("#where")).to_contain_text(re.compile(f"Round {number} .* move {move} of"))


def houses(page):
    return page.locator(".house .card").evaluate_all("cards => cards.map((c) => c.dataset.card)")


def test_stepping_through_a_replay(visit, record):
    visitor = visit("/matches/1/")
    page, moves = visitor.page, record.rounds[0].moves
    expect_at(page, 1, 0)
    page.get_by_role("button", name="Next move").click()
    expect_at(page, 1, 1)
    expect(page.locator(".notes")).to_have_text("note: <b>first thoughts</b>")
    page.keyboard.press("Shift+ArrowRight")
    expect_at(page, 1, moves.index("discard") + 1)
    page.keyboard.press("]")
    expect_at(page, 2, 0)
    page.keyboard.press("ArrowLeft")
    expect_at(page, 1, len(moves))
    expect(page.locator(".sum")).to_contain_text("Reserve cards")
    visitor.check_page()

    page.get_by_role("slider").fill("40")
    expect(page).to_have_url(re.compile(r"\?round=1&move=40$"))
    before = houses(page)
    page.reload()
    expect_at(page, 1, 40)
    assert houses(page) == before

    for chart, number in (("#counts", 1), ("#scores", len(record.rounds))):
        edge = page.locator(chart).bounding_box()["width"] - 2
        page.locator(chart).click(position={"x": edge, "y": 40})
        expect_at(page, number, len(record.rounds[number - 1].moves))
    page.get_by_label("Speed").select_option("10")
    page.get_by_role("button", name="Play", exact=True).click()
    expect_at(page, 1, r"\d\d+")
    page.get_by_role("button", name="Pause").click()
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    expect(page.get_by_text(record.seed_sha256)).to_be_visible()


def test_playing_on_from_a_position(visit):
    visitor = visit("/matches/1/?round=2&move=30", viewport=PHONE, reduced_motion="reduce")
    expect_at(visitor.page, 2, 30)
    visitor.check_page()
    position = houses(visitor.page)
    visitor.page.get_by_role("button", name="Play on from here").click()
    me = TablePage(visitor)
    assert houses(me.page) == position
    me.play(me.wait_for_turn()["choices"]["moves"][0])


def test_a_turning_point_leads_to_its_position_on_one_screen(visit):
    page = visit("/matches/1/?round=3", viewport=PHONE, reduced_motion="reduce").page
    page.locator("#review").get_by_role("button", name="could have").first.click()
    expect(page.locator(".deed")).to_contain_text("could have moved")
    expect(page.locator(".pointed")).to_have_count(2)
    for part in (".far .plate", ".near .plate", ".steps", ".deed"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.95)


def test_a_dropped_record_is_shown_and_not_stored(visit, site):
    visitor = visit("/replay/")
    page, file = visitor.page, visitor.page.get_by_label("A match record")
    file.set_input_files({"name": "a.json", "mimeType": "text/plain", "buffer": b"{}"})
    expect(page.get_by_role("alert")).to_contain_text("not a match record")
    stored = site.api().get("matches/").json()["results"]
    file.set_input_files(site.folder / "match.json")
    expect_at(page, 1, 0)
    page.get_by_role("button", name="Next round").click()
    expect_at(page, 2, 0)
    visitor.check_page()
    assert site.api().get("matches/").json()["results"] == stored


def test_a_match_plays_on_the_front_page(visit):
    visitor = visit("/", viewport=PHONE, color_scheme="dark")
    expect(visitor.page.locator(".hero .card.last").first).to_be_attached()
    visitor.page.get_by_role("button", name="Pause").click()
    expect(visitor.page.get_by_role("button", name="Resume")).to_be_visible()
    visitor.check_page()


@pytest.mark.parametrize(("path", "viewport"), [("/rules/", LAPTOP), ("/rules/crapo/", PHONE)])
def test_the_rules_have_pictures_drawn_by_the_table(visit, path, viewport):
    visitor = visit(path, viewport=viewport)
    expect(visitor.page.locator("[data-picture=fits] .target")).to_have_count(4)
    visitor.check_page()
