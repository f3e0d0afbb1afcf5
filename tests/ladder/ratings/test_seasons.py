import re
from datetime import timedelta

from django.utils import timezone

from ladder.ratings import rollover
from ladder.seasons.models import Entry, Season
from tests.ladder import make


def test_a_season_ends_on_its_date_and_only_once(ladder):
    rollover.end_due_seasons()
    assert ladder.season.number == 1
    Season.objects.update(ends_at=timezone.now())
    stale = ladder.season
    rollover.end_due_seasons()
    rollover.end_season(stale)
    assert ladder.season.number == 2
    assert ladder.season.ends_at - ladder.season.starts_at == timedelta(days=30)


def test_standings_freeze_and_ratings_with_no_anchors_are_pulled_towards_1500(ladder, ant, bee):
    make.rated_match(ladder, ant, bee)
    under_way = make.ladder_match(ladder, ant, bee)
    first = ladder.season
    rollover.end_season(first)
    rows = ladder.ledger.filter(kind="season").order_by("number")
    assert [(row.before, row.after) for row in rows] == [(1626, 1563), (1374, 1437)]
    assert Entry.objects.get(player=ant).matches == 0

    make.end(under_way, winner=1)
    frozen = first.standings.order_by("rank").values_list("player__name", "rating", "wins")
    assert list(frozen) == [("ant", 1626, 1), ("bee", 1374, 0)]
    assert Entry.objects.get(player=bee).rating > 1500
    assert "1626" in make.browser().get(first.get_absolute_url()).text


def test_a_season_whose_end_is_put_off_just_as_it_falls_due_stays_open():
    ladder = make.ladder(season_days=1)
    as_the_scheduler_read_it = ladder.season
    ladder.seasons.update(ends_at=None)
    rollover.end_season(as_the_scheduler_read_it)
    assert ladder.season.number == 1


def test_a_new_season_keeps_who_is_ranked_and_the_old_one_shows_it(ladder, ant, bee):
    make.bot("idle", on=ladder)
    make.rated_match(ladder, ant, bee)
    first = ladder.season
    rollover.end_season(first)
    for page in (first, ladder):
        text = make.browser().get(page.get_absolute_url()).text
        assert re.findall(r'<td class="number quiet">(.*?)</td>\s*<td class="name', text) == [
            *"12–"
        ]
