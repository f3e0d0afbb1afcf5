"""A beginner goes from the front page through the lessons to a first game."""

import re

import pytest
from playwright.sync_api import expect

from ladder.cards.lessons.course import LESSONS
from tests.e2e.playing import StackedSite
from tests.ladder.learn.solutions import SOLUTIONS

SMALL_PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
BUTTONS = {"draw": "[data-action=draw]", "discard": "[data-action=discard]", "stop0": ".stop"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with StackedSite(tmp_path_factory.mktemp("site")) as site:
        yield site
    assert "Traceback" not in site.log, site.log


def tap_move(page, move):
    if move in BUTTONS:
        return page.locator(BUTTONS[move]).tap()
    source, target, *count = re.split("[-x]", move)
    card = page.locator(f"[data-pile={source}] .card").nth(-int(count[0]) if count else -1)
    card.tap(position={"x": 8, "y": 8})  # the corner that shows of a covered card
    return page.locator(f"[data-pile={target}]").first.tap()


def tap_and_wait(page, move):
    """Returns once the move and the opponent's replies are shown."""
    with page.expect_response(re.compile("/state/")) as response:
        tap_move(page, move)
    reply = response.value.json()
    assert reply["refusal"] is None, move
    expect(page.locator(".live")).to_have_attribute("data-entry", str(reply["state"]["entry"]))


def check_one_screen(page):
    assert page.evaluate("scrollY") == 0
    for part in (".board", ".words", ".tools"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_every_lesson_is_played_by_touch_and_leads_to_a_first_game(visit):
    visitor = visit("/", reduced_motion="reduce", **SMALL_PHONE)
    page = visitor.page
    page.get_by_role("link", name="Learn to play").tap()
    page.get_by_role("link", name="Start the first lesson").tap()
    for number, lesson in enumerate(LESSONS, 1):
        expect(page.get_by_role("heading", name=f"{number}. {lesson.title}")).to_be_visible()
        expect(page.locator(".live")).to_have_attribute("data-entry", "0")
        for move in SOLUTIONS[lesson.slug].split():
            check_one_screen(page)
            tap_and_wait(page, move)
        expect(page.get_by_text("Well done")).to_be_visible()
        check_one_screen(page)
        page.locator(".onward .primary").tap()
    page.wait_for_url(re.compile(r"/play/\d+/$"))
    assert page.request.get(f"{page.url}state/").json()["state"]["variant"] == "crapette"
    page.goto("/learn/")
    expect(page.get_by_text("10 of 10 done")).to_be_visible()
    visitor.check_page()


def test_a_wrong_move_gets_advice_a_hint_and_another_try(visit):
    visitor = visit("/learn/drawing/", has_touch=True)
    page, message = visitor.page, visitor.page.locator(".message")
    expect(page.locator(".task")).to_contain_text("Press Draw")
    tap_and_wait(page, "draw")
    tap_move(page, "discard")
    expect(message).to_contain_text("needs a black seven")
    check_one_screen(page)
    visitor.check_page()
    page.get_by_role("button", name="Hint").click()
    expect(message).to_contain_text("to house 1")
    tap_and_wait(page, "D-H1")
    expect(page.locator(".task")).to_contain_text("Draw again")
    page.get_by_role("link", name="Start again").click()
    expect(page.locator(".task")).to_contain_text("Press Draw")
