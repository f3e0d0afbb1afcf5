"""How soon a ladder's ratings are right, under the scheduler's pairing and under random pairing.

A seeded simulation, which pairs and rates with the site's own code. Results are drawn from each
bot's true strength. To try a change, pass a first seed other than 0, and keep 0 for reporting.
"""

# ruff: noqa: E402  (the site's code needs Django to be set up first)

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy
from itertools import islice, product
from random import Random
from statistics import fmean, median

import django
import numpy as np

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from bots.house import NAMES
from ladder.cards import VARIANTS
from ladder.pairing.matchmaking import Entrant, Field
from ladder.ratings import elo
from ladder.ratings.ledger import RECENT_MATCHES
from ladder.seasons.models import STARTING_RATING, STARTING_UNCERTAINTY
from ladder.submissions.house_ratings import house_rating

FIELD, SPREAD, AT_ONCE = 200, 200, 20
WIDE_SPREAD, FAR = 500, 700  # a field this wide has opponents for a newcomer this far out
WIDE_VARIANT = "russian-bank"
SETTLING_MATCHES = 20_000
INTAKES, NEWCOMERS, FOLLOWED_FOR = 16, 25, 90
NEW_SITE_AT_ONCE = 4  # what the scheduler queues for two workers

Pair = tuple[Entrant, Entrant]
Pairing = Callable[[list[Entrant], Random], Iterable[Pair]]


def scheduled(entrants: list[Entrant], chance: Random) -> Iterable[Pair]:
    return Field(entrants, chance).pairs(eager_matches=10**9)


def at_random(entrants: list[Entrant], chance: Random) -> Iterator[Pair]:
    while True:
        first, second = chance.sample(entrants, 2)
        first.record_match(second, 0)
        second.record_match(first, 1)
        yield first, second


class Simulation:
    def __init__(self, pairing: Pairing, seed: object, at_once: int = AT_ONCE) -> None:
        self.pairing, self.chance, self.at_once = pairing, Random(str(seed)), at_once
        self.entrants: list[Entrant] = []
        self.truth: list[float] = []
        self.errors: list[list[float]] = []  # each entrant's, after each of its matches
        self.played = 0

    def admit(self, truths: Iterable[float], *, as_anchors: bool = False) -> None:
        for number, truth in enumerate(truths, len(self.entrants)):
            start = (truth, 0) if as_anchors else (STARTING_RATING, STARTING_UNCERTAINTY)
            owner = None if as_anchors else number
            self.entrants.append(Entrant(number, owner, *start, matches=0, waited=0))
            self.truth.append(truth)
            self.errors.append([])

    def admit_field(self, spread: float) -> None:
        """With no anchors, ratings are measured from the mean of the field, so truths are too."""
        truths = [self.chance.gauss(0, spread) for _ in range(FIELD)]
        self.admit(STARTING_RATING + truth - fmean(truths) for truth in truths)

    def follow(self, truths: Sequence[float], matches: int) -> list[list[float]]:
        """Admit newcomers, and return their errors after each of their first matches."""
        self.admit(truths)
        errors = self.errors[-len(truths) :]
        while min(map(len, errors)) < matches:
            self.tick()
        return [each[:matches] for each in errors]

    def play(self, matches: int) -> None:
        until = self.played + matches
        while self.played < until:
            self.tick()

    def tick(self) -> None:
        pairs = list(islice(self.pairing(self.entrants, self.chance), self.at_once))
        for pair in pairs:
            self._play(*pair)
        for entrant in self.entrants:
            entrant.waited += 1 if pairs else 3600

    def rank_correlation(self) -> float:
        ratings = [entrant.rating for entrant in self.entrants]
        return float(np.corrcoef(np.argsort(np.argsort([ratings, self.truth])))[0, 1])

    def _play(self, first: Entrant, second: Entrant) -> None:
        won = self.chance.random() < elo.expected_score(self.truth[first.id], self.truth[second.id])
        one, two = (elo.Rating(e.rating, e.uncertainty, can_improve=False) for e in (first, second))
        for entrant, own, other, score in [(first, one, two, won), (second, two, one, not won)]:
            entrant.rating = elo.step(own, other, score).after
            entrant.uncertainty = elo.uncertainty_after(own, other, score)
            entrant.changes = [*entrant.changes, entrant.rating - own.value][-RECENT_MATCHES:]
            entrant.under_way -= 1
            self.errors[entrant.id].append(entrant.rating - self.truth[entrant.id])
        self.played += 1


def matches_to_rank(pairing: Pairing, seed: int) -> int:
    """From a cold start to a rank correlation of 0.95."""
    simulation = Simulation(pairing, seed)
    simulation.admit_field(SPREAD)
    while simulation.rank_correlation() < 0.95:
        simulation.tick()
    return simulation.played


def usual_ladder(pairing: Pairing, seed: int) -> Simulation:
    ladder = Simulation(pairing, seed)
    ladder.admit_field(SPREAD)
    ladder.play(SETTLING_MATCHES)
    return ladder


def wide_ladder(pairing: Pairing, seed: int) -> Simulation:
    """It grows from the house bots, as a default ladder does."""
    ladder = Simulation(pairing, seed)
    ladder.admit(house_ratings(WIDE_VARIANT), as_anchors=True)
    for _ in range(FIELD // 10):
        ladder.admit([ladder.chance.gauss(STARTING_RATING, WIDE_SPREAD) for _ in range(10)])
        ladder.play(SETTLING_MATCHES * 10 // FIELD)
    return ladder


def branches(ladders: Iterable[Simulation], count: int) -> Iterator[Simulation]:
    """Several copies of each ladder, which each go on differently."""
    for ladder in ladders:
        for _ in range(count):
            branch = deepcopy(ladder)
            branch.chance.seed(ladder.chance.random())
            yield branch


def house_ratings(variant: str) -> list[float]:
    ratings = (house_rating(f"house:{name}", variant) for name in NAMES)
    return [rating for rating in ratings if rating is not None]


def usual_newcomers(ladders: list[Simulation]) -> str:
    errors, drifts = [], []
    for ladder in branches(ladders, INTAKES):
        drifts += [[fmean(each[-1] for each in ladder.errors)]] * NEWCOMERS
        truths = [ladder.chance.gauss(STARTING_RATING, SPREAD) for _ in range(NEWCOMERS)]
        errors += ladder.follow(truths, FOLLOWED_FOR)
    # With no anchors, all of a ladder's ratings can drift together, which changes no gap.
    without_drift = _placed(np.subtract(errors, drifts).tolist())
    return f"{_placed(errors)} (less the whole ladder's drift: {without_drift})"


def _placed(errors: list[list[float]]) -> str:
    placed = (np.abs(errors) <= 50).mean(axis=0)
    enough = (str(own) for own, share in enumerate(placed, 1) if share >= 0.68)
    return f"{placed[59]:.1%} after 60 matches, 68% after {next(enough, f'over {FOLLOWED_FOR}')}"


def far_newcomers(pairing: Pairing, seeds: range) -> float:
    truths = [STARTING_RATING - FAR, STARTING_RATING + FAR] * 5
    ladders = branches((wide_ladder(pairing, seed) for seed in seeds), INTAKES)
    return fmean(abs(errors[-1]) <= 150 for each in ladders for errors in each.follow(truths, 20))


def copies(ladders: list[Simulation]) -> float:
    gaps = []
    for ladder in branches(ladders, 2):
        truths = [ladder.chance.gauss(STARTING_RATING, SPREAD) for _ in range(NEWCOMERS)]
        errors = [each[-1] for each in ladder.follow(truths * 2, 300)]
        gaps += np.subtract(errors[:NEWCOMERS], errors[NEWCOMERS:]).tolist()
    return fmean(abs(gap) <= 65 for gap in gaps)


def alone_with_house_bots(seeds: range, matches: int) -> float:
    """The first bot on a new site, about as strong as any one of the house bots."""
    errors = []
    for seed, variant, number in product(seeds, VARIANTS, range(100)):
        site = Simulation(scheduled, (seed, variant, number), NEW_SITE_AT_ONCE)
        site.admit(house_ratings(variant), as_anchors=True)
        truth = site.chance.gauss(site.chance.choice(site.truth), SPREAD)
        errors += site.follow([truth], matches)
    return fmean(abs(each[-1]) <= 150 for each in errors)


def main(first_seed: int) -> None:
    seeds, more_seeds = range(first_seed, first_seed + 5), range(first_seed, first_seed + 9)
    for matches in (20, 60):
        share = alone_with_house_bots(seeds, matches)
        print(f"A new site's first bot within 150 Elo after {matches}: {share:.1%}")
    for name, pairing in [("The scheduler", scheduled), ("Random pairing", at_random)]:
        print(name)
        to_rank = median(matches_to_rank(pairing, seed) for seed in more_seeds)
        print(f"  A new ladder has a rank correlation of 0.95 after {to_rank:,.0f} matches")
        ladders = [usual_ladder(pairing, seed) for seed in seeds]
        print(f"  Newcomers within 50 Elo: {usual_newcomers(ladders)}")
        print(f"  Far newcomers within 150 Elo after 20: {far_newcomers(pairing, seeds):.1%}")
        print(f"  Copies within 65 Elo of each other after 300: {copies(ladders):.1%}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 0)
