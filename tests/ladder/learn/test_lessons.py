"""Every lesson is played to its end through the server, by every way that it accepts."""

import re
from collections import Counter
from itertools import pairwise

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.russian_bank.cards import BIT, NAMES, fitting_on, parse_pile
from ladder.cards.lessons.attempts import Attempt
from ladder.cards.lessons.course import LESSONS
from ladder.cards.lessons.lesson import VARIANT
from ladder.play.models import Table
from tests.ladder import make
from tests.ladder.learn.solutions import SOLUTIONS

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.slug)


def send(slug, moves, browser=None, **query):
    query["move"] = moves.split()
    return (browser or make.browser()).get(f"/learn/{slug}/state/", query).json()


def accepted_ways(lesson, moves=()):
    attempt = Attempt(lesson)
    for move in moves:
        attempt.play(move)
    if right := attempt.right_moves():
        return [way for move in right for way in accepted_ways(lesson, (*moves, str(move)))]
    return [" ".join(moves)]


@each_lesson
def test_every_way_that_a_lesson_accepts_leads_to_its_end(lesson):
    ways = accepted_ways(lesson)
    assert SOLUTIONS[lesson.slug] in ways
    for way in ways:
        reply = send(lesson.slug, way)
        assert (reply["refusal"], reply["state"]["status"]) == (None, "ended"), way
        assert reply["state"]["text"] == lesson.conclusion


@each_lesson
def test_a_lessons_position_could_come_up_in_a_game(lesson):
    piles = [*lesson.houses, lesson.drawn]
    for side in (lesson.own, lesson.opponent):
        piles += [side.reserve, side.stock, side.waste]
    cards = Counter(parse_pile(" ".join(piles)))
    for top in parse_pile(lesson.foundations):
        cards.update(range(top - top % 13, top + 1))
    assert [NAMES[card] for card, copies in cards.items() if copies > 2] == []
    for house in lesson.houses:
        for lower, upper in pairwise(parse_pile(house)):
            assert fitting_on(BIT[lower]) & BIT[upper], house


@each_lesson
def test_a_lesson_speaks_only_of_cards_that_are_in_sight(lesson):
    attempt = Attempt(lesson)
    for move in SOLUTIONS[lesson.slug].split():
        seen = str([frame["position"] for frame in attempt.frames])
        for card in re.findall(r"\b[A2-9TJQK][CDHS]\b", attempt.step.task + attempt.step.advice):
            assert card in seen, attempt.step.task
        attempt.play(move)


@pytest.mark.parametrize(
    ("slug", "moves", "advice"),
    [
        ("foundations", "H1-F", "No foundation is ready for 9C"),
        ("foundations", "draw", "A foundation play comes first: AH"),
        ("houses", "H1-H4", "a house takes the other colour, one rank lower"),
        ("drawing", "draw discard", "allowed, but look again. The red 6H needs a black seven."),
        ("runs", "H1-H2", "Pick the 9D itself"),
        ("duties", "H1-F", "The reserve's foundation play comes first: 5H"),
        ("stop", "stop0", "There is no fault to catch now."),
        ("stop", "discard H2-F", "Press Stop!"),
        ("stop", "discard stop0 R-H4", "could call Stop on that, because a foundation play"),
        ("stop", "misplay", "Try again."),
        ("houses", "stop0", "Try again."),
        ("houses", "x" * 500, "is not a move"),
        ("houses", SOLUTIONS["houses"] + " draw", "This lesson is done."),
    ],
    ids=lambda value: value[:30],
)
def test_a_wrong_move_gets_advice_and_changes_nothing(slug, moves, advice):
    reply = send(slug, moves)
    assert advice in reply["refusal"]
    assert reply["state"] == send(slug, moves.rpartition(" ")[0])["state"]


def test_a_hint_is_the_next_right_move():
    assert send("houses", "H1-H2 H1-F")["state"]["hint"] is None
    assert send("houses", "H1-H2 H1-F", hint="")["state"]["hint"] == "H3-H4"


def test_the_last_lesson_states_the_score_that_the_engine_gives():
    state = send("score", SOLUTIONS["score"])["state"]
    ending = state["frames"][-1]["ending"]
    assert (
        f"{ending['bonus']}, plus your opponent’s count of {ending['counts'][1]}" in state["text"]
    )


def test_progress_is_remembered_without_writing_to_the_database():
    browser = make.browser()
    browser.cookies["lessons_done"] = "no-such-lesson"
    with CaptureQueriesContext(connection) as queries:
        assert "0 of 10 done" in browser.get("/learn/").text
        send("foundations", SOLUTIONS["foundations"], browser)
        send("reserve", SOLUTIONS["reserve"], browser)
        send("houses", "H1-H2", browser)
        page = browser.get("/learn/").text
    assert "2 of 10 done" in page
    assert "Continue: Houses" in page
    assert [query["sql"] for query in queries] == []


def test_the_lessons_the_rules_and_the_first_game_are_of_one_variant(prepared):
    browser = make.browser()
    for slug, moves in SOLUTIONS.items():
        send(slug, moves, browser)
    action = re.search(r'action="(.+?)"', browser.get("/learn/").text)[1]
    browser.post(action)
    match = Table.objects.get().match
    assert (match.variant, match.stop_calls) == (VARIANT.slug, False)
    assert browser.get("/rules/").context["variant"].slug == VARIANT.slug


def test_an_unknown_lesson_is_not_found():
    assert make.browser().get("/learn/chess/state/").status_code == 404
