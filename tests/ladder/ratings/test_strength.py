import itertools

import numpy as np
import pytest
from django.utils import timezone

from ladder.ratings import bradley_terry, elo, ranking, rollover, strength
from ladder.ratings.bradley_terry import Meetings
from ladder.ratings.models import Fit
from ladder.seasons import standings
from tests.ladder import make


def simulated(truth, matches, chance):
    return [
        Meetings(a, b, matches, chance.binomial(matches, elo.expected_score(truth[a], truth[b])))
        for a, b in itertools.combinations(range(len(truth)), 2)
    ]


def test_two_players_agree_with_the_closed_form():
    elos, margins = bradley_terry.fit(2, [Meetings(0, 1, 4000, 3000)])
    assert elos[0] - elos[1] == pytest.approx(400 * np.log10(3), abs=0.1)
    error = 400 / np.log(10) / np.sqrt(4000 * 0.75 * 0.25)
    assert margins == pytest.approx(1.96 * error / 2, rel=0.01)


def test_one_who_has_never_lost_is_finite():
    elos, margins = bradley_terry.fit(3, [Meetings(0, 1, 500, 500), Meetings(1, 2, 500, 500)])
    assert 400 < elos[0] < 2000
    assert 100 < margins[0] < 1000


def test_the_intervals_hold_the_truth_95_times_in_100():
    chance, held = np.random.default_rng(1), []
    for _ in range(100):
        truth = chance.normal(0, 200, 12)
        elos, margins = bradley_terry.fit(12, simulated(truth, 10, chance))
        held += list(abs(elos - (truth - truth.mean())) < margins)
    assert np.mean(held) == pytest.approx(0.95, abs=0.02)


def test_a_large_fields_margins_are_close_to_the_exact_ones(monkeypatch):
    chance = np.random.default_rng(2)
    meetings = simulated(chance.normal(0, 200, 60), 2, chance)
    exact = bradley_terry.fit(60, meetings)[1]
    monkeypatch.setattr(bradley_terry, "EXACT_UP_TO", 10)
    assert bradley_terry.fit(60, meetings)[1] == pytest.approx(exact, rel=0.05)


def test_each_version_has_its_own_strength_and_the_standings_show_the_playing_one(ladder, ant, bee):
    for _ in range(12):
        make.rated_match(ladder, ant, bee, winner=1)
    make.version(ant)
    for _ in range(40):
        make.rated_match(ladder, ant, bee, winner=0)
    strength.refit_strengths(ladder.season)
    old, new = ladder.season.strengths.filter(entry__player=ant).order_by("version")
    assert (old.matches, new.matches) == (12, 40)
    lines = ranking.standings_rows(ladder, standings.listed_entries(ladder))
    assert old.elo < lines[1].strength.elo < new.elo
    assert lines[0].strength == new
    assert ranking.compare_leaders(lines).startswith("ant is clearly stronger than bee")


def test_a_narrow_lead_is_too_close_to_call(ladder, ant, bee):
    make.rated_match(ladder, ant, bee)
    strength.refit_strengths(ladder.season)
    assert "too close to call" in ranking.compare_leaders(
        ranking.standings_rows(ladder, standings.listed_entries(ladder))
    )


def test_a_season_is_fitted_only_when_it_has_news_and_once_more_when_it_closes(ladder, ant, bee):
    def claimed():
        Fit.objects.update(next_at=timezone.now())
        return strength.claim_stale_seasons()

    season = ladder.season
    assert claimed() == []
    make.rated_match(ladder, ant, bee)
    assert claimed() == [season.pk]
    assert strength.claim_stale_seasons() == []
    strength.refit_strengths(season)
    assert claimed() == []
    rollover.end_season(season)
    assert season.pk in claimed()
