"""An author's choice at the very moment that a trial or a comparison ends."""

import pytest
from django.db import connection

from ladder.comparisons.models import Comparison
from ladder.matches.models import Match
from ladder.submissions import lifecycle
from ladder.submissions.models import Promotion, Version
from ladder.tasks.matches import settle_match
from tests.ladder import make
from tests.ladder.comparisons.test_candidates import WON, end_trial, playing, running, send
from tests.ladder.tournaments.test_races import at_once


@pytest.mark.django_db(transaction=True)
@pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite has no row locks")
@pytest.mark.parametrize("attempt", range(3))
def test_a_roll_back_wins_and_nothing_deadlocks(attempt):
    bot = make.bot()
    make.version(bot)
    end_trial(send(bot, Promotion.IF_STRONGER))
    running()
    Comparison.objects.update(stored_tally=WON)
    match = make.end(Match.objects.earliest("pk"), settle=False)
    send(bot)
    at_once(
        lambda: end_trial(Version.objects.get(number=4)),
        lambda: settle_match(match.pk),
        lambda: lifecycle.roll_back(Version.objects.get(number=1)),
        running,
    )
    assert playing(bot) == 1
