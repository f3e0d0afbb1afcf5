"""A big tournament neither floods the queue nor crowds out other organisers."""

from collections import Counter

from ladder.matches.models import Match
from ladder.pairing import scheduling
from ladder.workers.models import Worker
from tests.ladder import make
from tests.ladder.tournaments import holding
from tests.ladder.tournaments.holding import bots, started, tick, under_way


def test_only_a_few_matches_are_queued_at_a_time(worker):
    tournament = started("swiss", bots(16))
    assert len(under_way(tick(tournament))) == 2
    holding.win_by_seed(under_way(tournament)[0])
    assert len(under_way(tournament)) == 2
    make.worker(seen_at=worker.seen_at)
    assert len(under_way(tick(tournament))) == 3


def test_organisers_take_turns_however_many_tournaments_they_have(worker):
    players = bots(8)
    for name in ("olga", "olga", "olga", "omar", "oona"):
        started("round-robin", players, organiser=make.person(name))
    served = []
    for _ in range(20):
        match = Match.objects.unfinished().order_by("pk").first()
        served.append(match.for_tournament.tournament)
        holding.win_by_seed(match)
    assert Counter(t.organiser.name for t in served[2:]) == {"olga": 6, "omar": 6, "oona": 6}
    assert len(set(served)) == 5


def test_a_ladder_is_still_paired_meanwhile(worker):
    started("swiss", bots(16))
    ladder = make.ladder()
    make.bot(on=ladder), make.bot(on=ladder)
    scheduling.pair_entrants()
    assert ladder.matches.exists()


def test_a_match_waits_for_a_worker_that_can_run_it_and_holds_up_no_other(worker):
    in_rust = bots(4)
    for bot in in_rust:
        bot.versions.update(language="rust")
    stuck, other = started("swiss", in_rust), started("swiss", bots(4))
    assert (len(under_way(stuck)), len(under_way(other))) == (0, 2)
    Worker.objects.update(runtimes={"rust": "1.0"})
    assert len(under_way(tick(stuck))) == 2
