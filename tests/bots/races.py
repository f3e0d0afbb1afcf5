"""Made-up matches whose true Elo is known exactly: races of rounds that are each worth 60."""

import math
from functools import cache

ROUND = 60


@cache
def round_chance(elo, to_win):
    """The chance of winning a round that gives a match the chance that `elo` stands for."""
    low, high = 0, 1
    for _ in range(20):
        p = (low + high) / 2
        wins = sum(math.comb(to_win - 1 + n, n) * p**to_win * (1 - p) ** n for n in range(to_win))
        low, high = (p, high) if wins < 1 / (1 + 10 ** (-elo / 400)) else (low, p)
    return p


def race(elo, chance, target=300):
    """The points and the rounds of a match in which the first player is `elo` ahead."""
    p, points = round_chance(round(elo), math.ceil(target / ROUND)), [0, 0]
    while max(points) < target:
        points[chance.random() >= p] += ROUND
    return tuple(points), sum(points) // ROUND
