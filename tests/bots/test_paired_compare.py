"""`benchmarks/verdicts.py` measures the same things on real matches."""

import random
from statistics import fmean

import msgspec
import pytest

from bots.compare import PairedTally
from bots.record import Result
from tests.bots.races import race

WIN, LOSS = Result(0, (310, 40), "target"), Result(1, (40, 310), "target")
CRASH = Result(1, (0, 0), "forfeit", "crash", "It crashed.")
ABORTED = Result(None, (0, 0), "aborted")


def add_pair(tally, elo, chance, alike=0.0):
    """With a chance of `alike`, the cards decide both matches, so each bot wins one."""
    if chance.random() < alike:
        tally.add(WIN, 5, seat=0)
        tally.add(WIN, 5, seat=1)
        return
    for _ in range(2):
        points, rounds = race(elo, chance)
        tally.add(Result(int(points[1] > points[0]), points, "target"), rounds)


def decide(play_pair, margin=50):
    tally = PairedTally(margin=margin)
    while not tally.decided:
        play_pair(tally)
    return tally


@pytest.mark.parametrize(
    ("elo", "alike", "truth"), [(0, 0, "equal"), (0, 0.7, "equal"), (100, 0, "a"), (-100, 0, "b")]
)
def test_it_is_wrong_at_most_5_times_in_100(elo, alike, truth):
    chance = random.Random(elo)
    runs = [decide(lambda tally: add_pair(tally, elo, chance, alike), 100) for _ in range(300)]
    assert fmean(tally.finding != truth for tally in runs) < 0.075  # 300 runs are good to 2.5%


def test_a_bot_that_differs_only_by_crashing_now_and_then_is_not_called_equal():
    def play_pair(tally):
        tally.add(CRASH if chance.random() < 0.29 else WIN, 1)  # which costs it 50 Elo
        tally.add(LOSS, 1)

    chance = random.Random(1)
    assert fmean(decide(play_pair).finding != "b" for _ in range(100)) <= 0.05


def test_copies_that_play_exactly_alike_are_soon_equal():
    tally = decide(lambda tally: add_pair(tally, 0, random, alike=1))
    assert (tally.finding, tally.progress) == ("equal", 1)
    assert tally.matches < 80
    assert -50 < tally.strength.low < 0 < tally.strength.high < 50


def test_a_clean_sweep_is_decided_at_the_end_of_a_pair_and_has_a_finite_value():
    tally = decide(lambda tally: tally.add(Result(1, (0, 310), "target"), 5))
    assert (tally.finding, tally.matches) == ("b", 18)
    assert tally.sentence("old", "new").startswith("new is stronger than old by 627 Elo (at least")


def test_the_interval_of_the_lead_holds_the_truth_and_is_narrower_than_that_from_the_wins():
    chance, held, ratios = random.Random(2), [], []
    for _ in range(150):
        tally = PairedTally()
        for _ in range(20):
            add_pair(tally, 100, chance)
        strength, elo = tally.strength, tally.elo
        held.append(strength.low < 100 < strength.high)
        ratios.append((strength.high - strength.low) / (elo.high - elo.low))
    assert 0.92 < fmean(held) < 0.99
    assert fmean(ratios) < 1


def test_an_aborted_match_keeps_its_place_in_its_pair_and_the_tally_can_be_stored():
    tally = PairedTally()
    for result in (ABORTED, WIN, ABORTED, ABORTED, WIN, LOSS, WIN):
        tally.add(result, 5)
    assert (tally.matches, tally.test.pairs) == (4, 2)
    assert msgspec.json.decode(msgspec.json.encode(tally), type=PairedTally) == tally
