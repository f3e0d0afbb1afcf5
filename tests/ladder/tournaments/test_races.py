"""Workers and schedulers at one tournament at once."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from ladder.matches.models import Match
from ladder.tasks.matches import settle_match
from ladder.tasks.tournaments import keep_tournaments
from ladder.tournaments import progress
from ladder.tournaments.models import Tournament
from tests.ladder.tournaments import holding


def at_once(*steps):
    barrier = threading.Barrier(len(steps))

    def run(step):
        barrier.wait()
        try:
            step()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(steps)) as pool:
        list(pool.map(run, steps))


@pytest.mark.django_db(transaction=True)
@pytest.mark.skipif(connection.vendor == "sqlite", reason="tests/e2e runs it on PostgreSQL")
def test_each_round_is_drawn_once_and_each_match_made_once(worker):
    tournament = holding.entered("swiss", holding.bots(8))
    Tournament.objects.update(starts_at=holding.in_minutes(0))

    def schedule():
        progress.advance(Tournament.objects.get())
        keep_tournaments()

    at_once(schedule, schedule, schedule)
    while under_way := holding.under_way(tournament):
        for match in under_way:
            holding.win_by_seed(match, settle=False)
        settling = [lambda pk=match.pk: settle_match(pk) for match in under_way[:3]]
        at_once(schedule, schedule, *settling, *settling)
    assert holding.fresh(tournament).winner == tournament.entrants.get(seed=1).player
    assert Match.objects.count() == tournament.pairings.count() == 12
