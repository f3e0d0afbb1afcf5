"""Tables and challenges through the API."""

import pytest

from ladder.play.models import Challenge, Table
from tests.ladder import make
from tests.ladder.play import table_helpers

pytestmark = pytest.mark.usefixtures("prepared")


@pytest.fixture
def ada():
    return make.api(make.person("ada"))


@pytest.fixture
def bob():
    return make.api(make.person("bob"))


def post(client, route, status=200, **body):
    response = client.post(f"/api/v1/{route}/", body)
    assert response.status_code == status, response.json()
    return response.json()


def get(client, route):
    return client.get(f"/api/v1/{route}").json()


def test_a_game_against_a_bot_from_start_to_playing_on(ada):
    with table_helpers.seeded("d654"), table_helpers.in_the_first_seat():
        state = post(ada, "tables", 201, opponent="house:greedy", clock="quick")
    table = f"tables/{state['id']}"
    assert (state["status"], state["choices"]["moves"]) == ("playing", ["H4-OR", "draw", "H8-H6"])
    [listed] = get(ada, "tables/")["results"]
    assert (listed["players"], listed["setup"]["clock"]) == (["ada", "house:greedy"], "quick")

    assert post(ada, f"{table}/moves", move="H8-H6", entry=0)["entry"] == 1
    assert post(ada, f"{table}/moves", 409, move="H8-H6", entry=0)["code"] == "stale"
    assert post(ada, f"{table}/moves", 400, move="draw", entry=1)["code"] == "illegal-move"
    assert post(ada, f"{table}/take-back", entry=1)["entry"] == 0
    post(ada, f"{table}/hint", 202, entry=0)
    table_helpers.run_bot_jobs()
    assert get(ada, f"{table}/")["hint"] in state["choices"]["moves"]
    assert get(make.api(), f"{table}/")["hint"] is None

    assert post(ada, f"{table}/abort", 400)["code"] == "no-abort"
    assert post(ada, f"{table}/resign")["result"]["reason"] == "resigned"
    assert post(ada, f"{table}/rematch")["table"] > state["id"]
    assert post(ada, f"matches/{state['id']}/play-on", 201, entry=0)["status"] == "accepted"


def test_a_challenge_is_accepted_and_a_fault_is_stopped(ada, bob):
    with table_helpers.in_the_first_seat():
        offer = post(ada, "challenges", 201, opponent="bob", variant="russian-bank", clock="slow")
    assert offer["setup"]["stop_calls"] is True
    assert get(bob, "challenges/")["results"] == [offer]
    with table_helpers.seeded("s5"):
        table = f"tables/{post(bob, 'challenges/' + offer['code'] + '/accept')['table']}"
    assert post(ada, f"{table}/arrive")["status"] == "waiting"
    assert post(bob, f"{table}/arrive")["status"] == "playing"
    post(ada, f"{table}/moves", move="draw", entry=0)
    assert post(bob, f"{table}/stop", entry=1)["frames"][-1]["missed"]["due"] == "H3-F"
    assert post(bob, f"{table}/abort")["result"]["reason"] == "aborted"


def test_challenges_are_declined_and_cancelled(ada, bob):
    first, second = (post(ada, "challenges", 201, opponent="bob")["code"] for _ in range(2))
    post(ada, f"challenges/{first}/decline", 403)
    assert post(bob, f"challenges/{first}/decline")["status"] == "declined"
    post(bob, f"challenges/{second}/cancel", 403)
    assert post(ada, f"challenges/{second}/cancel")["status"] == "cancelled"
    assert get(ada, "challenges/")["results"] == []


def test_the_lobby_lists_no_private_link(ada, bob):
    post(ada, "challenges", 201)
    offer = post(ada, "lobby", target=100)
    assert get(make.api(), "lobby/")["results"] == [offer]
    assert post(bob, "lobby", target=100)["table"]
    assert get(ada, f"challenges/{offer['code']}/")["status"] == "accepted"


def test_a_table_with_a_person_needs_a_challenge(ada, bob):
    assert post(ada, "tables", 400, opponent="bob")["code"] == "needs-challenge"
    assert not Challenge.objects.exists()


@pytest.mark.parametrize(
    "body",
    [{"variant": "whist"}, {"target": 0}, {"clock": "x"}, {"ladder": "no"}, {"ladder": "crapo"}],
)
def test_a_bad_setup_is_refused(ada, body):
    post(ada, "tables", 400, opponent="house:greedy", **body)
    assert not Table.objects.exists()


@pytest.mark.parametrize(
    "action", ["moves", "stop", "hint", "take-back", "resign", "abort", "rematch"]
)
def test_only_its_players_act_at_a_table(action):
    table, *_ = table_helpers.two_people()
    route = f"tables/{table.pk}/{action}"
    post(make.api(), route, 401, move="draw", entry=0)
    post(make.api(make.person()), route, 403, move="draw", entry=0)
    assert table_helpers.state(table)["revision"] == table.revision
