import random
from collections import Counter

import pytest

from bots.league import League, Outcome
from bots.record import Result


def play(league, elos, chance):
    """One match of a single round, so that only who won counts."""
    pair = league.next_pair()
    first_wins = chance.random() < 1 / (1 + 10 ** ((elos[pair[1]] - elos[pair[0]]) / 400))
    league.add(Outcome(pair, Result(int(not first_wins), (0, 0), "single"), 1))
    return pair


def test_matches_go_where_the_order_is_in_doubt_until_it_is_settled():
    elos, chance = [0, 1000, 500, 1010], random.Random(1)
    league, seatings = League(4, margin=100), Counter()
    while not league.is_settled:
        seatings[play(league, elos, chance)] += 1
    assert [row.bot for row in league.standings()][2:] == [2, 0]
    assert seatings[1, 3] + seatings[3, 1] > league.matches / 2
    assert all(abs(count - seatings[b, a]) <= 1 for (a, b), count in seatings.items())
    assert not league.is_in_doubt(1, 3)


@pytest.mark.parametrize("bots", [2, 5, 8])
def test_every_bot_plays_as_soon_as_it_can(bots):
    league, begun = League(bots, margin=50), []
    while len(begun) < (bots + 1) // 2:
        begun.append(league.next_pair(begun))
    assert {bot for pair in begun for bot in pair} == set(range(bots))
    assert all(first != second for first, second in begun)


def test_matches_at_once_are_spread_over_pairs_that_are_equally_in_doubt():
    league, begun = League(3, margin=50), []
    for pair in [(0, 1), (1, 2), (2, 0)] * 2:
        league.add(Outcome(pair, Result(None, (9, 9), "round-limit"), 100))
    for _ in range(3):
        begun.append(league.next_pair(begun))
    assert len({frozenset(pair) for pair in begun}) == 3
