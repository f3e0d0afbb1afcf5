"""What each viewer is told about a Stop call, a misplay and the result."""

import pytest

from ladder.play import actions
from ladder.play.guests import create_guest
from ladder.ratings.explanation import rating_changes
from ladder.seasons.models import Admits
from ladder.tasks.matches import settle_match
from tests.ladder import make
from tests.ladder.play.table_helpers import fresh, play, state, table_for, two_people

pytestmark = pytest.mark.django_db
ACE_DUE = "s5"


def notices(table, *players):
    viewers = [[player] for player in players] + [[]]
    return [state(table, *viewer)["frames"][-1]["notice"] for viewer in viewers]


def test_each_call_and_misplay_has_its_own_words_for_each_viewer():
    table, ada, bob = two_people(ACE_DUE, stop_calls=True)
    play(table, ada, "draw")
    assert notices(table, ada, bob) == [None] * 3
    told = []
    for _ in range(3):
        actions.call_stop(table, bob, state(table)["entry"])
        told += notices(table, ada, bob)
    play(table, bob, "R-F")
    told += notices(table, ada, bob)

    titles = ["Stop upheld", "Wrong call", "Wrong call", "Misplay"]
    assert [notice["title"] for notice in told[::3]] == titles
    assert len({notice["text"] for notice in told}) == 12
    assert told[7]["text"].endswith("Your calls left: 1.")
    assert state(table)["frames"][-1]["calls_left"] == [3, 1]


def test_the_result_speaks_to_its_viewer_and_shows_no_guests_id(client):
    ada, guest = make.person("ada"), create_guest("192.0.2.1")
    table = table_for(guest, ada)
    actions.resign(table, guest)
    verdicts = [state(table, *viewer)["verdict"] for viewer in ([ada], [guest], [])]
    assert [(each["title"], each["detail"]) for each in verdicts] == [
        ("You won", "Guest resigned."),
        ("You lost", "You resigned."),
        ("ada won", "Guest resigned."),
    ]
    page = client.get(table.get_absolute_url()).text
    assert "<title>Guest v ada" in page
    assert "data-action" not in page


def test_a_rated_game_has_no_shortcuts_and_its_result_is_sent_again_with_the_rating():
    ladder = make.ladder(admits=Admits.BOTH)
    table, ada, bob = two_people(ladder=ladder.slug, target=ladder.target, clock="quick")
    assert state(table, ada)["choices"]["shortcuts"] == []
    actions.resign(table, bob)
    unrated = state(table, ada)
    settle_match(table.pk)

    rated = state(table, ada)
    won, lost = (round(each["after"]) for each in rating_changes(fresh(table).match))
    assert (unrated["verdict"]["ratings"], rated["revision"]) == ([], unrated["revision"] + 1)
    assert rated["verdict"]["ratings"] == [f"Your rating: 1500 → {won} (+{won - 1500})"]
    assert (
        state(table)["verdict"]["ratings"][1] == f"bob: 1500 → {lost} (\N{MINUS SIGN}{1500 - lost})"
    )
