from collections import Counter
from datetime import timedelta

from django.db.models import F

from ladder.matches.models import Match, Seat
from ladder.pairing.scheduling import pair_entrants
from ladder.ratings.models import LedgerRow
from ladder.seasons import entries
from ladder.seasons.models import Ladder
from ladder.submissions import lifecycle
from tests.ladder import make


def ladder_of(bots, **fields):
    ladder = make.ladder(has_house_bots=False, **fields)
    for _ in range(bots):
        make.bot(on=ladder)
    ladder.entries.update(uncertainty=50)  # so that each may play several matches at once
    return ladder


def test_the_queue_stays_short_however_slow_the_workers_are():
    ladder_of(10, target=100, limits={"cpu_seconds": 5})
    pair_entrants()
    assert not Match.objects.exists()
    make.worker()
    make.worker()
    for _ in range(5):
        pair_entrants()
    assert list(Match.objects.values_list("target", "limits")) == [(100, {"cpu_seconds": 5})] * 4


def test_an_idle_site_plays_one_unrated_match_for_its_front_page(prepared, wait):
    make.worker()
    for _ in range(5):
        pair_entrants()
        for match in Match.objects.unfinished():
            make.end(match)
        wait(hours=2)
        make.worker()
    assert make.browser().get("/").context["featured"] == Match.objects.get()
    assert not LedgerRow.objects.exists()


def test_a_newcomer_climbs_through_the_house_bots_one_match_at_a_time(prepared):
    make.worker()
    make.worker()
    newcomer, met = make.bot(on=Ladder.objects.first()), []
    for _ in range(12):
        pair_entrants()
        [match] = Match.objects.unfinished()
        met.append(match.seats.exclude(player=newcomer).get().player.name)
        make.end(match, winner=match.seats.get(player=newcomer).number)
    assert met[-1] == "house:expert"
    assert "house:random" not in met[1:]


def test_only_bots_that_can_play_are_paired():
    make.worker()
    ladder = ladder_of(1)
    lifecycle.set_state(make.bot(on=ladder), "paused")
    lifecycle.bench_bot(make.bot(on=ladder).current, "It keeps crashing.")
    gone = make.bot(on=ladder)
    entries.leave_ladder(ladder, gone.name, gone.owner)
    entries.join_ladder(ladder, make.person())
    ladder_of(2, paused=True)
    pair_entrants()
    assert not Match.objects.exists()
    make.bot(on=ladder)
    pair_entrants()
    assert Seat.objects.values("player").distinct().count() == 2


def test_matches_that_no_worker_can_run_do_not_block_the_rest():
    make.worker()
    ladder_of(2).entries.update(uncertainty=400)
    pair_entrants()
    Match.objects.update(queue="match-java")
    pair_entrants()
    assert Match.objects.filter(queue="match-python").count() == 1


def test_an_owner_gets_one_share_of_the_time_whatever_their_ladders_and_limits(settings):
    settings.ARENA_EAGER_MATCHES = 10**6
    make.worker()
    greedy = make.person()
    seconds = {ladder_of(2, owner=greedy): 4, ladder_of(2, owner=greedy): 4, ladder_of(2): 1}
    used = Counter()
    for _ in range(40):
        pair_entrants()
        for match in Match.objects.unfinished():
            ladder = make.end(match).for_ladder.ladder
            finished_at = F("finished_at") - timedelta(minutes=1)
            Match.objects.filter(pk=match.pk).update(
                finished_at=finished_at, started_at=finished_at - timedelta(seconds=seconds[ladder])
            )
            used[ladder] += seconds[ladder]
    first, second, modest = (used[ladder] for ladder in seconds)
    assert abs(first + second - modest) <= 8
    assert min(first, second) >= 16


def test_a_tick_makes_no_more_queries_for_many_matches(django_assert_max_num_queries):
    ladder_of(10)
    for _ in range(15):
        make.worker()
    with django_assert_max_num_queries(17):
        pair_entrants()
    assert Match.objects.count() == 30
    assert Seat.objects.filter(match__for_ladder__isnull=False).count() == 60
