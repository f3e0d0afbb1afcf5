"""Workers and schedulers at one tournament at once."""

import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from ladder.matches.models import Match
from ladder.tasks.matches import settle_match
from ladder.tasks.tournaments import keep_tournaments
from ladder.tournaments import progress
from ladder.tournaments.models import Tournament
from tests.e2e.servers import Postgres
from tests.ladder.tournaments import holding


def rerun_on_postgres(test):
    """The tests' in-memory SQLite has no row locks, and can't be shared between threads."""
    with Postgres() as postgres:
        command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", test.nodeid]
        environment = os.environ | {"TEST_DATABASE_URL": postgres.url}
        environment.pop("PYTEST_XDIST_WORKER", None)
        done = subprocess.run(
            command, cwd=test.config.rootpath, env=environment, capture_output=True, text=True
        )
    assert done.returncode == 0, done.stdout + done.stderr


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
def test_each_round_is_drawn_once_and_each_match_made_once(worker, request):
    if connection.vendor != "postgresql":
        rerun_on_postgres(request.node)
        return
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
