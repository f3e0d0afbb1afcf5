"""The published figures are from fastchess's tests."""

import math
import random
from collections import Counter
from functools import cache

import msgspec
import pytest

from bots.compare import Tally
from bots.record import Result

WIN, LOSS = Result(0, (310, 190), "target"), Result(1, (200, 305), "target")


def test_the_published_elo_interval_and_superiority():
    tally = Tally(wins=136, losses=96, draws=111)
    assert tally.elo.value == pytest.approx(40.70, abs=0.005)
    assert (tally.elo.high - tally.elo.low) / 2 == pytest.approx(30.43, abs=0.005)
    assert tally.superiority == pytest.approx(0.9960, abs=0.00005)


def test_the_published_log_likelihood_ratio():
    tally = Tally(wins=21404, losses=21184, draws=40708)
    assert tally.llr(0.5, 2.5) == pytest.approx(-1.57, rel=0.01)


@cache
def finding_after(wins, draws, losses):
    return Tally(wins=wins, draws=draws, losses=losses, margin=100).finding


def simulate(elo, draws, runs=2000):
    chance, findings = random.Random(elo), Counter()
    wins = 1 / (1 + 10 ** (-elo / 400)) - draws / 2
    for _ in range(runs):
        counts = [0, 0, 0]
        while not (found := finding_after(*counts)):
            roll = chance.random()
            counts[(roll >= wins) + (roll >= wins + draws)] += 1
        findings[found] += 1
    return {finding: count / runs for finding, count in findings.items()}


@pytest.mark.parametrize(
    ("elo", "draws", "truth"), [(0, 0, "equal"), (100, 0, "a"), (-100, 0.2, "b"), (0, 0.2, "equal")]
)
def test_the_error_rates_are_the_stated_ones(elo, draws, truth):
    errors = 1 - simulate(elo, draws)[truth]
    assert 0.02 < errors < 0.06  # 5% at most, and 2,000 runs are good to about 1%


@pytest.mark.parametrize("matches", [12, 100])
def test_the_intervals_hold_the_truth_95_times_in_100(matches):
    chance, covered = random.Random(matches), Counter()
    for _ in range(1000):
        by_chance, by_points = Tally(), Tally()
        for _ in range(matches):
            by_chance.add(WIN if chance.random() < 0.64 else LOSS, rounds=8)
            rounds = chance.randint(5, 12)
            lead = round(chance.gauss(7 * rounds, 40 * math.sqrt(rounds)))
            by_points.add(Result(0, (lead, 0), "target"), rounds)
        covered["elo"] += by_chance.elo.low < 100 < by_chance.elo.high
        covered["points"] += by_points.points.low < 7 < by_points.points.high
    assert all(930 < count < 985 for count in covered.values()), covered


def test_results_are_counted_from_the_side_of_a_in_either_seat():
    tally = Tally()
    tally.add(WIN, rounds=10, seat=0)
    tally.add(LOSS, rounds=5, seat=1)
    tally.add(Result(None, (9, 9), "round-limit"), rounds=100)
    tally.add(Result(0, (0, 99), "forfeit", "crash", "It crashed."), rounds=2, seat=1)
    tally.add(Result(None, (0, 0), "aborted"), rounds=1)
    assert (tally.wins, tally.losses, tally.draws, tally.forfeits) == (2, 1, 1, 1)
    assert tally.points.value == pytest.approx((120 + 105) / 115)
    assert tally.sentence("new", "old").endswith("of which 1 ended in a forfeit (1 by new).")
    assert msgspec.json.decode(msgspec.json.encode(tally), type=Tally) == tally


def test_a_clean_sweep_is_decided_quickly_and_has_a_finite_value():
    tally = Tally()
    while not tally.decided:
        tally.add(LOSS, rounds=5)
    assert (tally.finding, tally.progress) == ("b", 1)
    assert tally.sentence("old", "new") == (
        "new is stronger than old by 702 Elo (at least 345) and 21.0 points a round "
        "(21.0 to 21.0), over 28 matches, of which none ended in a forfeit."
    )


@pytest.mark.parametrize(
    ("tally", "start"),
    [
        (Tally(), "No match has been played yet."),
        (Tally(wins=3, losses=1), "It is too soon to say which is stronger: a leads b by 191 Elo"),
        (Tally(wins=200, losses=201), "a and b are within 50 Elo: b leads by 1 Elo (-33 to 35)"),
        (Tally(draws=50), "a and b are within 50 Elo"),
    ],
)
def test_it_claims_no_more_than_it_knows(tally, start):
    assert tally.sentence("a", "b").startswith(start)
