import itertools
import math
import random
from statistics import fmean

import pytest

from bots import strength
from bots.evidence import weigh_match
from bots.strength import Results
from tests.bots.races import race


def wins_only(*records):
    results = Results()
    for first, second, wins, losses in records:
        for score in [1] * wins + [0] * losses:
            results.add(first, second, score)
    return results


def round_robin(truth, cycles, chance, target=300):
    results = Results()
    for a, b in list(itertools.combinations(range(len(truth)), 2)) * cycles:
        points, rounds = race(truth[a] - truth[b], chance, target)
        results.add(a, b, points[0] > points[1], points, rounds)
    return results


def test_without_points_two_players_agree_with_the_closed_form():
    a, b = wins_only(("a", "b", 3000, 1000)).fit().values()
    assert (a.elo - b.elo, a.elo + b.elo) == pytest.approx((400 * math.log10(3), 3000), abs=0.1)
    error = 400 / math.log(10) / math.sqrt(4000 * 0.75 * 0.25)
    assert (a.margin, a.matches) == (pytest.approx(1.96 * error / 2, rel=0.01), 4000)


def test_one_who_has_never_lost_is_finite():
    best = wins_only(("a", "b", 500, 0), ("b", "c", 500, 0)).fit()["a"]
    assert 1900 < best.elo < 3500
    assert 100 < best.margin < 1000


def test_an_anchor_stays_put_and_sets_the_level_however_far_it_is_from_1500():
    fitted = wins_only(("new", "anchor", 3000, 1000)).fit({"anchor": 3600.0, "idle": 0.0})
    assert fitted.keys() == {"new", "anchor"}
    assert fitted["anchor"] == (3600, 0, 4000)
    assert fitted["new"].elo == pytest.approx(3600 + 400 * math.log10(3), abs=1)


def test_with_no_anchor_the_mean_is_that_of_the_guesses():
    fitted = wins_only(("a", "b", 7, 3)).fit(guesses={"a": 2000, "b": 2400})
    assert fmean(each.elo for each in fitted.values()) == pytest.approx(2200, abs=0.1)
    assert fitted["a"].elo > fitted["b"].elo


def test_nobody_has_a_strength_before_the_first_match():
    assert Results().fit() == {}


def test_a_wide_win_says_more_than_a_narrow_one_unless_it_took_one_round():
    narrow, wide = weigh_match(1, (310, 290), 9), weigh_match(1, (310, 0), 5)
    assert 0 < narrow.lead < 1 < wide.lead
    assert weigh_match(1, (95, 0), 1) == weigh_match(1, (31, 0), 1) == weigh_match(1, (0, 0), 0)


@pytest.mark.parametrize("points", [(0, 0), (290, 0), (120, 130)])
def test_giving_up_is_a_bare_loss(points):
    assert weigh_match(0, points, 5, cut_short=True) == (0, 1, 1)
    assert weigh_match(1, points[::-1], 5, cut_short=True) == (1, 0, 1)


def test_giving_up_does_not_hide_a_heavy_defeat():
    assert weigh_match(0, (0, 290), 5, cut_short=True) == weigh_match(0, (0, 290), 4)


@pytest.mark.parametrize("target", [30, 100, 300])
def test_the_intervals_hold_the_truth_at_any_target(target):
    chance, held = random.Random(target), []
    for _ in range(60):
        truth = [chance.gauss(0, 150) for _ in range(10)]
        for player, fitted in round_robin(truth, 3, chance, target).fit().items():
            held.append(abs(fitted.elo - 1500 - truth[player] + fmean(truth)) < fitted.margin)
    assert 0.92 < fmean(held) < 0.98


def test_a_large_fields_margins_are_close_to_the_exact_ones(monkeypatch):
    chance = random.Random(2)
    results = round_robin([chance.gauss(0, 200) for _ in range(60)], 1, chance)
    exact = [each.margin for each in results.fit().values()]
    monkeypatch.setattr(strength, "EXACT_UP_TO", 10)
    assert [each.margin for each in results.fit().values()] == pytest.approx(exact, rel=0.05)
