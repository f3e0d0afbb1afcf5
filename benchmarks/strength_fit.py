"""How exact the fit of strength is on real matches, beside a fit to their wins alone.

    python -m benchmarks.strength_fit [--cache matches.jsonl]

In each field, every pair plays many matches. Both fits are given a small random sample of them.
The truth is the fit to the wins of all the rest. Never tune on these deals.
"""

import argparse
import random
from collections.abc import Iterable
from itertools import combinations
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from bots.strength import Fitted, Results
from scripts.sparring import Matches, total_points

FIELDS = [
    ("crapette", [f"planner:{budget}" for budget in (2, 3, 5, 8, 12, 20, 40, 80)]),
    ("russian-bank", ["greedy", "greedy+10%random", "greedy+30%beginner", "starter", "planner:5"]),
]
MATCHES_A_PAIR, SAMPLE_SIZES, SAMPLES = 100, (40, 80, 160), 300


class Played(NamedTuple):
    first: str
    second: str
    points: tuple[int, int]
    rounds: int


def play_field(matches: Matches, variant: str, names: list[str]) -> list[Played]:
    played = []
    for first, second in combinations(names, 2):
        for number in range(MATCHES_A_PAIR):
            rounds = matches.play("held-out", variant, first, second, number)
            played.append(Played(first, second, total_points(rounds), len(rounds)))
    return played


def fit(played: Iterable[Played], *, by_points: bool) -> dict[str, Fitted]:
    results: Results[str] = Results()
    for first, second, points, rounds in played:
        # With no rounds, a match counts as a bare win or loss.
        results.add(first, second, points[0] > points[1], points, rounds if by_points else 0)
    return results.fit()


def accuracy(played: list[Played], size: int, *, by_points: bool) -> str:
    chance, errors, covered = random.Random(size), [], []
    for _ in range(SAMPLES):
        shuffled = chance.sample(played, len(played))
        truth = fit(shuffled[size:], by_points=False)
        for name, fitted in fit(shuffled[:size], by_points=by_points).items():
            errors.append(fitted.elo - truth[name].elo)
            covered.append(abs(errors[-1]) <= fitted.margin)
    return f"error {fmean(e**2 for e in errors) ** 0.5:.0f} Elo, {fmean(covered):.1%} covered"


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the fit of strength on real matches.")
    parser.add_argument("--cache", type=Path, help="keeps the results; delete it if a bot changes")
    matches = Matches(parser.parse_args().cache)
    for variant, names in FIELDS:
        played = play_field(matches, variant, names)
        truth = fit(played, by_points=False)
        print(f"{variant}: " + ", ".join(f"{name} {truth[name].elo:.0f}" for name in names))
        for size in SAMPLE_SIZES:
            points, wins = (accuracy(played, size, by_points=each) for each in (True, False))
            print(f"  {size} matches. Points: {points}. Wins: {wins}.", flush=True)


if __name__ == "__main__":
    main()
