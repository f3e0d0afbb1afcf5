"""The published values are Wikipedia's worked example, and FIDE's table for K = 40."""

import pytest

from ladder.ratings import elo


def test_the_worked_example():
    expected = sum(elo.expected_score(1613, other) for other in (1609, 1477, 1388, 1586, 1720))
    assert expected == pytest.approx(2.867, abs=0.001)
    assert round(elo.Step(1613, expected, 32, 2.5).after) == 1601


@pytest.mark.parametrize(("opponent", "changes"), [(1500, [20, 0, -20]), (1600, [26, 6, -14])])
def test_one_game_at_k_40(opponent, changes):
    steps = [elo.step(1500, opponent, score, 0, is_bot=False) for score in (1, 0.5, 0)]
    assert [round(step.after - 1500) for step in steps] == changes


@pytest.mark.parametrize(
    ("before", "person", "bot"),
    [(0, 40, 40), (29, 40, 40), (30, 20, 20), (99, 20, 20), (100, 20, 10)],
)
def test_k(before, person, bot):
    assert (elo.k_factor(before, is_bot=False), elo.k_factor(before, is_bot=True)) == (person, bot)
