"""The published values are Wikipedia's worked example."""

import pytest

from ladder.ratings import elo
from ladder.seasons.models import STARTING_UNCERTAINTY

NEW = elo.Rating(1500, STARTING_UNCERTAINTY, can_improve=False)
ANCHOR = elo.Rating(1500, 0, can_improve=False)


def after_matches(rating, opponent, count):
    """Each is a loss, and only the uncertainty is kept."""
    for _ in range(count):
        rating = rating._replace(uncertainty=elo.uncertainty_after(rating, opponent, 0))
    return rating


def test_the_worked_example():
    expected = sum(elo.expected_score(1613, other) for other in (1609, 1477, 1388, 1586, 1720))
    assert expected == pytest.approx(2.867, abs=0.001)
    assert round(elo.Step(1613, expected, 32, 2.5).after) == 1601


def test_k_falls_as_a_version_becomes_known():
    ks = [elo.k_factor(after_matches(NEW, ANCHOR, n), ANCHOR) for n in (0, 10, 30, 100, 1000)]
    assert ks == [396, 74, 28, 9, 4]


def test_k_has_a_floor_for_those_who_can_improve():
    person = after_matches(NEW._replace(can_improve=True), ANCHOR, 1000)
    assert (elo.k_factor(person, ANCHOR), elo.k_factor(person, NEW)) == (20, 10)


def test_a_newcomer_moves_a_settled_opponent_less_than_its_equal_does():
    settled = after_matches(NEW, ANCHOR, 60)
    assert elo.k_factor(settled, NEW) < elo.k_factor(settled, settled) / 2


def test_certain_results_leave_a_rating_uncertain():
    assert after_matches(NEW, ANCHOR._replace(value=2700), 20).uncertainty > 350


def test_an_upset_makes_a_rating_less_certain():
    unsure = NEW._replace(uncertainty=150)
    assert elo.uncertainty_after(unsure, ANCHOR._replace(value=2200), 1) > 155


def test_no_upset_moves_a_rating_by_more_than_400():
    assert 1890 < elo.step(NEW, ANCHOR._replace(value=2700), 1).after <= 1900


def test_an_anchor_never_moves():
    assert elo.step(ANCHOR, NEW, 0).after == 1500
    assert elo.uncertainty_after(ANCHOR, NEW, 0) == elo.widen_uncertainty(0, 200) == 0
