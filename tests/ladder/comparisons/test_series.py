import pytest

from ladder.comparisons import series
from ladder.comparisons.models import Comparison
from ladder.matches import finishing
from ladder.matches.models import Match
from ladder.ratings.models import LedgerRow
from ladder.refusals import Forbidden, Refusal, TryLater
from ladder.submissions.models import Bot
from ladder.tasks.matches import settle_match
from tests.ladder import make


@pytest.fixture
def comparison():
    bot = make.bot("mine")
    old = bot.current
    return series.start_comparison(bot.owner, make.version(bot), old, "crapo")


def test_it_plays_unrated_with_seats_alternating_until_the_test_decides(comparison):
    while match := Match.objects.unfinished().first():
        assert Match.objects.unfinished().count() <= series.MAX_UNFINISHED
        make.end(match, winner=match.seats.get(version=comparison.a).number)
    comparison.refresh_from_db()
    assert comparison.is_over
    assert comparison.sentence.startswith("mine v2 is stronger than mine v1")
    seats = list(comparison.matches.order_by("pk").values_list("seat_of_a", flat=True))
    assert seats[:4] == [0, 1, 0, 1]
    assert len(seats) < 40
    assert not LedgerRow.objects.exists()


def end_all_as_wins_of_a(comparison, most=100):
    for _ in range(most):
        if match := Match.objects.unfinished().order_by("pk").first():
            make.end(match, winner=match.seats.get(version=comparison.a).number)
    comparison.refresh_from_db()
    return list(Match.objects.order_by("pk").values_list("seed", flat=True))


def test_each_pair_of_matches_has_a_seed_of_its_own(comparison):
    seeds = end_all_as_wins_of_a(comparison, most=4)
    assert seeds[0::2] == seeds[1::2]
    assert len(set(seeds)) == 3


def test_one_that_began_on_fresh_deals_ends_on_them_and_by_the_wins(comparison):
    released = {"wins": 25, "losses": 0, "draws": 0, "forfeits_by": [0, 0], "margin": 50.0}
    Comparison.objects.update(is_paired=False, stored_tally=released | {"leads": [[200, 7]] * 25})
    seeds = end_all_as_wins_of_a(comparison, most=4)[2:]
    assert len(set(seeds)) == len(seeds) == 2
    assert (comparison.ending, comparison.tally.wins) == ("decided", 28)


def test_matches_count_in_the_order_they_began_and_only_once(comparison):
    first, second = Match.objects.order_by("pk")
    make.end(second)
    comparison.refresh_from_db()
    assert comparison.tally.matches == 0
    series.advance_after(make.end(first))
    comparison.refresh_from_db()
    assert comparison.tally.matches == 2


def test_it_gives_up_when_its_matches_keep_aborting(comparison):
    while match := Match.objects.unfinished().first():
        finishing.abort_match(match)
        settle_match(match.pk)
    comparison.refresh_from_db()
    assert comparison.is_over
    assert Match.objects.count() < 6


def test_one_runs_at_a_time_under_a_daily_quota(comparison, settings):
    again = (comparison.owner, comparison.a, comparison.b, "crapo")
    with pytest.raises(Refusal, match="still comparing"):
        series.start_comparison(*again)
    series.stop_comparison(comparison)
    settings.ARENA_COMPARISONS_PER_DAY = 1
    with pytest.raises(TryLater):
        series.start_comparison(*again)


def test_the_other_side_is_ones_own_or_a_house_bot(prepared):
    mine = make.bot()
    with pytest.raises(Forbidden):
        series.start_comparison(mine.owner, mine.current, make.bot().current, "crapo")
    greedy = Bot.objects.get(name="house:greedy")
    assert series.start_comparison(
        mine.owner, mine.current, greedy.current, "crapo"
    ).matches.exists()
