"""How soon a ladder's ratings are right, under the scheduler's pairing and under random pairing.

A seeded simulation: 200 bots, whose true strengths have a standard deviation of 200 Elo, are
paired twenty matches at a time and rated as the site rates them.
"""

import os
from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from itertools import islice
from random import Random
from statistics import fmean, median

import django
import numpy as np

from ladder.pairing.matchmaking import Entrant, Field

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()  # Elo's starting rating is defined with the models

from ladder.ratings import elo  # noqa: E402

FIELD, SPREAD, AT_ONCE = 200, 200, 20
SEEDS = range(9)
SETTLING_MATCHES = 20_000
INTAKES, NEWCOMERS, FOLLOWED_FOR = 16, 25, 130

Pair = tuple[Entrant, Entrant]
Pairing = Callable[[list[Entrant], Random], Iterable[Pair]]


def scheduled(entrants: list[Entrant], chance: Random) -> Iterable[Pair]:
    return islice(Field(entrants, chance).pairs(eager_matches=10**9, house=False), AT_ONCE)


def at_random(entrants: list[Entrant], chance: Random) -> Iterator[Pair]:
    for _ in range(AT_ONCE):
        first, second = chance.sample(entrants, 2)
        first.record_match(second, 0)
        second.record_match(first, 1)
        yield first, second


class Simulation:
    def __init__(self, pairing: Pairing, seed: int) -> None:
        self.pairing, self.chance = pairing, Random(seed)
        self.entrants: list[Entrant] = []
        self.truth: list[float] = []
        self.errors: list[list[float]] = []  # each entrant's, after each of its matches
        self.played = 0
        self.admit(FIELD)
        # Ratings are measured from the mean of the field, so truths are too.
        self.truth = [truth - fmean(self.truth) + 1500 for truth in self.truth]

    def admit(self, newcomers: int) -> None:
        for number in range(len(self.entrants), len(self.entrants) + newcomers):
            self.entrants.append(Entrant(number, number, rating=1500, matches=0, waited=0))
            self.truth.append(self.chance.gauss(1500, SPREAD))
            self.errors.append([])

    def tick(self) -> None:
        for pair in list(self.pairing(self.entrants, self.chance)):
            self._play(*pair)
        for entrant in self.entrants:
            entrant.waited += 1

    def rank_correlation(self) -> float:
        ratings = [entrant.rating for entrant in self.entrants]
        return float(np.corrcoef(np.argsort(np.argsort([ratings, self.truth])))[0, 1])

    def _play(self, first: Entrant, second: Entrant) -> None:
        won = self.chance.random() < elo.expected_score(self.truth[first.id], self.truth[second.id])
        sides = [(first, second.rating, won), (second, first.rating, not won)]
        for entrant, opponent, score in sides:
            errors = self.errors[entrant.id]
            entrant.rating = elo.step(entrant.rating, opponent, score, len(errors), True).after
            errors.append(entrant.rating - self.truth[entrant.id])
        self.played += 1


def matches_to_rank(pairing: Pairing, seed: int) -> int:
    """From a cold start to a rank correlation of 0.95."""
    simulation = Simulation(pairing, seed)
    while simulation.rank_correlation() < 0.95:
        simulation.tick()
    return simulation.played


def newcomers_errors(pairing: Pairing, seed: int) -> Iterator[list[float]]:
    """Follow several intakes into copies of one settled ladder."""
    settled = Simulation(pairing, seed)
    while settled.played < SETTLING_MATCHES:
        settled.tick()
    for intake in range(INTAKES):
        simulation = deepcopy(settled)
        simulation.chance.seed(f"{seed}:{intake}")
        simulation.admit(NEWCOMERS)
        while min(map(len, simulation.errors[FIELD:])) < FOLLOWED_FOR:
            simulation.tick()
        yield from (errors[:FOLLOWED_FOR] for errors in simulation.errors[FIELD:])


def own_matches_to_place(pairing: Pairing) -> str:
    """Until 68% of newcomers are within 50 Elo of their true strength."""
    errors = np.array([row for seed in SEEDS[:5] for row in newcomers_errors(pairing, seed)])
    placed = (np.abs(errors) <= 50).mean(axis=0)
    enough = (str(own) for own, share in enumerate(placed, 1) if share >= 0.68)
    return next(enough, f"over {FOLLOWED_FOR}")


def main() -> None:
    for name, pairing in [("The scheduler", scheduled), ("Random pairing", at_random)]:
        to_rank = median(matches_to_rank(pairing, seed) for seed in SEEDS)
        print(
            f"{name}: {to_rank:,.0f} matches to a rank correlation of 0.95; "
            f"{own_matches_to_place(pairing)} of its own until 68% of newcomers are within 50 Elo"
        )


if __name__ == "__main__":
    main()
