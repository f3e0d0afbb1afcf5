"""No page or route makes more queries than its pinned number, however many rows it shows."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from ladder.ratings import rollover, strength
from ladder.tournaments.models import Tournament
from tests.ladder import make
from tests.ladder.routes import ROUTES


def grow(ladder, busy, bot):
    """Add to everything that a page lists."""
    newcomer = make.bot(on=ladder)
    make.bot(on=ladder, owner=bot.owner)
    make.ladder(owner=bot.owner)
    make.worker()
    Tournament.objects.create(name="Cup", organiser=newcomer.owner, format="swiss", ladder=ladder)
    for first, second in [(busy, newcomer), (bot, newcomer), (busy, bot)]:
        for winner, cause in [(0, None), (1, "time"), (None, None)]:
            match = make.rated_match(ladder, first, second, winner, cause=cause)
    strength.refit_strengths(ladder.season)
    return match


def count_queries(names):
    counts = {}
    for route in ROUTES:
        with CaptureQueriesContext(connection) as queries:
            assert make.browser().get(route.format_map(names)).status_code == 200, route
        counts[route] = len(queries)
    return counts


def test_query_counts_are_pinned_and_do_not_grow_with_the_rows(prepared):
    ladder = make.ladder()
    busy, bot = make.bot(on=ladder), make.bot(on=ladder)
    rollover.end_season(ladder.season)
    match = grow(ladder, busy, bot)
    names = {"ladder": ladder.slug, "busy": busy, "bot": bot, "person": bot.owner}
    names |= {"match": match.pk, "middle_page": 1, "last_page": 1}
    few = count_queries(names)
    for _ in range(3):
        grow(ladder, busy, bot)
    assert count_queries(names) == few
    assert {route: count for route, count in few.items() if count > ROUTES[route]} == {}
