"""Bots of many strengths and styles, and seeded matches between them, for measuring ratings."""

import json
import math
import random
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import TypeAlias

import numpy as np

from bots.house.expert import main as expert
from bots.house.expert.search import Effort
from bots.house.planner import main as planner
from bots.packages.starters.python import main as starter
from bots.sdk import Choose
from bots.sdk.selfplay import play
from games.russian_bank.scoring import USUAL_TARGET

Rounds: TypeAlias = list[tuple[int, int]]  # the points of the first bot and the second, by round

OTHERS: dict[str, Choose] = {
    "starter": starter.choose,  # what `crapette new` writes
    "first-move": lambda view: view.legal[0],
}
WITH_BUDGET: dict[str, Callable[[int], Choose]] = {
    "planner": lambda budget: lambda view: planner.best_plan(view.sample(), budget),
    "expert": lambda budget: (
        lambda view: expert.best_plan(view.sample(), Effort(budget, 40, 1, 1)).moves
    ),
}


def bot_named(name: str) -> Choose:
    """Return a house bot such as `greedy`, one of `OTHERS`, or one that is made from them.

    `planner:30` searches 30 positions. `greedy+20%random` leaves a fifth of its choices to random.
    """
    if "+" in name:
        usual, _, rest = name.partition("+")
        percent, _, other = rest.partition("%")
        return _mixed(bot_named(usual), bot_named(other), int(percent) / 100)
    if name in OTHERS:
        return OTHERS[name]
    house_bot, _, budget = name.partition(":")
    if budget:
        return WITH_BUDGET[house_bot](int(budget))
    choose: Choose = import_module(f"bots.house.{house_bot}.main").choose
    return choose


def _mixed(usual: Choose, other: Choose, share: float) -> Choose:
    # Not view.rng(), which the two bots draw from as well.
    return lambda view: (
        other if random.Random(f"{view.bot_seed}:{view.decision}").random() < share else usual
    )(view)


class Matches:
    """Plays matches to 300 points in this process. With a file, it plays none of them twice."""

    def __init__(self, file: Path | None = None) -> None:
        self.file = file
        lines = file.read_text().splitlines() if file and file.exists() else []
        self.played: dict[str, Rounds] = dict(map(json.loads, lines))

    def play(
        self, purpose: str, variant: str, first: str, second: str, number: int, paired: bool = False
    ) -> Rounds:
        """Return the rounds of a pair's match. Each purpose has its own deals. Seats alternate.

        If `paired`, each odd match has the deals of the one before it.
        """
        series = f"{purpose} {variant} {first} {second}"
        key, seed = f"{series} {number}", f"{series} {number // 2 if paired else number}"
        if key not in self.played:
            seat, bots = number % 2, (bot_named(first), bot_named(second))
            rounds = play(bots[seat], bots[1 - seat], variant, seed).rounds
            self.played[key] = [(each.points[seat], each.points[1 - seat]) for each in rounds]
            if self.file:
                with self.file.open("a") as file:
                    print(json.dumps([key, self.played[key]]), file=file)
        return self.played[key]


def total_points(rounds: Rounds) -> tuple[int, int]:
    return sum(first for first, _ in rounds), sum(second for _, second in rounds)


def elo_gap(matches: list[Rounds], target: int = USUAL_TARGET, races: int = 200_000) -> float:
    """Return how many Elo the first bot is above the second, in matches to `target`.

    Each round is a fresh deal. So races between rounds that are drawn from those played give
    the chance of winning a match, and more exactly than counting the few wins of a weaker bot.
    """
    rounds = np.concatenate(matches)
    chance, totals, wins = np.random.default_rng(0), np.zeros((races, 2), int), 0
    while len(totals):
        totals += chance.choice(rounds, len(totals))
        wins += int(np.count_nonzero(totals[:, 0] >= target))
        totals = totals[totals.max(axis=1) < target]
    return 400 * math.log10((wins + 0.5) / (races - wins + 0.5))
