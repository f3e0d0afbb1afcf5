from itertools import count

import pytest
from django.db import connection

from ladder.matches import listing
from ladder.matches.creation import Terms, queue_match
from ladder.matches.models import Match
from tests.ladder import make


def test_a_line_tells_a_match_with_its_seats_in_order(prepared):
    ladder = make.ladder()
    ant, bee = make.bot("ant", on=ladder), make.bot("bee", on=ladder)
    make.version(bee)
    bee.refresh_from_db()
    ended = make.rated_match(ladder, bee, ant, winner=1, scores=(120, 305))
    waiting = make.ladder_match(ladder, ant, bee)
    ended.refresh_from_db()

    newest, oldest = listing.latest_rows(Match.objects.played_by(ant), 10)

    assert (newest.status, newest.winner, newest.moment) == ("queued", None, waiting.created_at)
    assert (oldest.status, oldest.winner, oldest.moment) == ("finished", 1, ended.finished_at)
    assert (oldest.path, oldest.variant_title) == (f"/matches/{ended.pk}/", "Crapette")
    sides = [(s.player.name, s.version_number, s.points) for s in (oldest.first, oldest.second)]
    assert sides == [("bee", 2, 120), ("ant", 1, 305)]
    assert oldest.first.player.get_absolute_url() == "/bots/bee/"


def test_lines_keep_the_order_of_the_ids_and_skip_a_match_that_is_gone(prepared):
    ladder = make.ladder()
    bots = make.bot(on=ladder), make.bot(on=ladder)
    first, second, third = (make.ladder_match(ladder, *bots).pk for _ in range(3))
    lines = listing.match_rows([second, third + 1, first, third])
    assert [line.pk for line in lines] == [second, first, third]


def test_a_bots_match_against_itself_is_listed_once(prepared):
    ant = make.bot("ant")
    match = queue_match(Terms("crapette"), ant.current, make.version(ant))
    assert [line.pk for line in listing.latest_rows(Match.objects.played_by(ant), 10)] == [match.pk]
    [found] = make.api().get("/api/v1/matches/?player=ant&opponent=ant").json()["results"]
    assert [side["version"] for side in found["players"]] == [1, 2]
    assert found["created_at"] == match.created_at.isoformat().replace("+00:00", "Z")


@pytest.mark.parametrize("queries_before", range(3))
def test_a_match_that_ends_during_a_request_never_has_a_result_without_points(queries_before):
    ladder = make.ladder()
    match = make.ladder_match(ladder, make.bot(on=ladder), make.bot(on=ladder))
    numbers = count()

    def end_it_now(execute, *query):
        if next(numbers) == queries_before:
            make.end(match)
        return execute(*query)

    with connection.execute_wrapper(end_it_now):
        result = make.api().get(f"/api/v1/matches/{match.pk}/").json()["result"]
    assert (result and result["scores"]) == ([300, 100] if queries_before < 2 else None)
