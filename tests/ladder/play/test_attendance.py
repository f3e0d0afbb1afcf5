"""Clocks start only while both players have the table open."""

import pytest

from ladder.matches.creation import Terms
from ladder.play import tables
from tests.ladder import make
from tests.ladder.play import table_helpers
from tests.ladder.play.table_helpers import let_time_pass, state


class Page:
    """What a table's page sends while it waits."""

    def __init__(self, table, player, wait):
        self.url, self.browser, self.wait = table.get_absolute_url(), make.browser(player), wait

    def report(self):
        return self.browser.post(f"{self.url}attend/").json()["state"]

    def stay(self, minutes):
        self.report()
        for _ in range(3 * minutes):
            self.wait(seconds=20)
            self.report()


@pytest.fixture
def people():
    return make.person("ada"), make.person("bob")


@pytest.fixture
def table(people):
    return tables.open_table(Terms("crapette"), *people, start_by=table_helpers.soon())


@pytest.fixture
def pages(table, people, wait):
    return [Page(table, person, wait) for person in people]


def test_a_page_that_was_closed_starts_no_clock(table, people, pages):
    pages[0].report()
    seen = pages[1].report()
    assert (seen["status"], seen["on_clock"]) == ("waiting", None)
    assert "arrive" in state(table, people[0])["may"]
    assert pages[1].report()["status"] == "waiting"


def test_the_game_begins_when_the_first_page_answers(pages):
    pages[0].report()
    pages[1].report()
    assert pages[0].report()["status"] == "playing"


def test_a_late_answer_asks_the_other_in_turn(pages, wait):
    pages[0].report()
    pages[1].report()
    wait(seconds=11)
    assert pages[0].report()["status"] == "waiting"
    assert pages[1].report()["status"] == "playing"


def test_a_program_is_taken_at_its_word(table, people, pages, wait):
    tables.arrive(table, people[0])
    wait(minutes=5)
    assert pages[1].report()["status"] == "playing"


def test_reports_that_change_nothing_wake_nobody(pages):
    assert pages[0].report()["revision"] == pages[0].report()["revision"]


@pytest.mark.parametrize(
    ("first", "second", "winner"),
    [(5, 0, 0), (0, 5, 1), (0, None, 0), (5, 2, None), (0, 0, None)],
    ids=["first waits", "second waits", "one looks in", "both wait", "both look in"],
)
def test_if_they_never_meet_whoever_waited_does_not_lose(table, pages, wait, first, second, winner):
    for page, minutes in zip(pages, (first, second), strict=True):
        if minutes is not None:
            page.stay(minutes)
        wait(minutes=3)
    let_time_pass(table, hours=1)
    result = state(table)["result"]
    assert (result["winner"], result["reason"]) == (
        winner,
        "aborted" if winner is None else "forfeit",
    )


def test_one_who_is_there_at_the_deadline_has_waited(table, people, pages, wait):
    pages[0].report()
    wait(minutes=3)
    pages[1].report()
    let_time_pass(table, hours=1)
    assert state(table, people[0])["verdict"]["detail"] == "You weren’t at the table in time."
    assert state(table, people[1])["verdict"]["detail"] == "ada didn’t come to the table."
