"""A game that is played on from a replay names its origin, and is in no record or feature."""

import gzip
import json
from importlib import import_module
from types import SimpleNamespace

import pytest
from asgiref.sync import async_to_sync
from django.apps import apps
from django.db import connection

from bots.house.planner.main import best_plan
from bots.record import Player
from bots.referee import Referee
from ladder.matches import finishing
from ladder.matches.creation import Terms, create_match
from ladder.matches.models import Match
from ladder.play import actions, rematches
from tests.ladder import make
from tests.ladder.play import table_helpers


@pytest.fixture(scope="module")
def record():
    referee = Referee("crapette", "played on", (Player("a", "bot"), Player("b", "bot")), 100)
    while not referee.result:
        referee.play(best_plan(referee.round)[0])
    return referee.record()


@pytest.fixture
def games(prepared, record):
    """A match between two bots, and Ada's win by playing only its last move."""
    with table_helpers.seeded(record.seed):
        original = create_match(Terms("crapette", 100), make.bot().current, make.bot().current)
    finishing.finish_match(original, record)
    original.refresh_from_db()
    ada, entries = make.person("ada"), [move for each in record.rounds for move in each.moves]
    table = rematches.play_on(original, len(entries) - 1, ada).table
    table_helpers.play(table, ada, entries[-1])
    copy = table_helpers.fresh(table).match
    assert (copy.reason, copy.seats.get(number=copy.winner).player_id) == ("target", ada.pk)
    return SimpleNamespace(original=original, copy=copy, entries=len(entries) - 1)


def test_it_is_in_no_record_or_feature(games):
    searches = ["player=ada", "player=ada&result=won", "opponent=house:greedy", "result=won"]
    pages = ["/", "/people/ada/", "/bots/house:greedy/", *(f"/matches/?{q}" for q in searches)]
    for path in pages:
        assert f'"{games.copy.get_absolute_url()}"' not in make.browser().get(path).text, path
    assert make.browser().get("/").context["featured"] == games.original
    for search in searches:
        found = make.api().get(f"/api/v1/matches/?{search}").json()["results"]
        assert games.copy.pk not in [match["id"] for match in found], search


def test_it_is_not_in_the_archive(games):
    async def read(response):
        return b"".join([chunk async for chunk in response.streaming_content])

    response = make.api().get("/api/v1/archive/")
    lines = gzip.decompress(async_to_sync(read)(response)).splitlines()
    assert [json.loads(line)["id"] for line in lines] == [games.original.pk]
    assert response["X-Total-Count"] == "1"


def test_it_links_to_the_position_that_it_came_from(games, record):
    link = f"{games.original.get_absolute_url()}?entry={games.entries}"
    assert f'href="{link}"' in make.browser().get(games.copy.get_absolute_url()).text
    position = f"?round={len(record.rounds)}&move={len(record.rounds[-1].moves) - 1}"
    assert make.browser().get(link).url == games.original.get_absolute_url() + position
    assert make.browser().get("/matches/").text.count(">played on<") == 1
    listed = make.api().get("/api/v1/matches/").json()["results"]
    assert [match["played_on_from"] for match in listed] == [games.original.pk, None]


def test_the_migration_marks_the_games_that_a_release_stored(games):
    ordinary = table_helpers.table_for(make.person(), make.person())
    Match.objects.update(played_on_from=None)
    migration = import_module("ladder.matches.migrations.0004_mark_games_played_on")
    migration.mark_games_played_on(apps, SimpleNamespace(connection=connection))
    assert dict(Match.objects.values_list("pk", "played_on_from")) == {
        games.original.pk: None,
        games.copy.pk: games.original.pk,
        ordinary.pk: None,
    }


def test_the_invitation_says_why_no_bot_takes_the_seat(prepared):
    table, ada, bob = table_helpers.two_people("s5", variant="russian-bank", stop_calls=True)
    table_helpers.play(table, ada, "draw", "discard")
    actions.resign(table, ada)
    page = make.browser(bob).post(f"/matches/{table.pk}/play-on/", {"entry": 2}, follow=True)
    assert "No bot can take the other seat" in page.text
    assert f"match {table.pk}, after 2 moves" in page.text
