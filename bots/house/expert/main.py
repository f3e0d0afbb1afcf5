"""house:expert searches the rest of its turn, led by a network that was fitted by self-play."""

from dataclasses import fields
from functools import cache
from math import inf
from pathlib import Path

from bots.sdk import View, run
from games.russian_bank import VARIANTS, Move, Round, Variant

from .network import Network
from .search import Effort, Plan, search

# The effort for each number of seconds left, at the least. It counts positions and not time,
# so that the same request gets the same answer on any machine.
EFFORTS = (
    (5.0, Effort(budget=1500, batch=60, margin=3, greed=1)),
    (2.0, Effort(budget=300, batch=60, margin=2, greed=1)),
    (0.0, Effort(budget=40, batch=40, margin=1, greed=1)),
)
LATE = 25  # unseen cards
FOLDER = Path(__file__).parent


@cache
def network_for(variant: Variant) -> Network:
    return Network.load(FOLDER / f"{nearest_fitted(variant)}.npz")


def nearest_fitted(variant: Variant) -> str:
    """Return the variant's slug if it has a network, or else that of the one most like it."""

    def likeness(slug: str) -> tuple[bool, int]:
        rules = [rule.name for rule in fields(variant) if rule.compare]
        shared = sum(getattr(variant, rule) == getattr(VARIANTS[slug], rule) for rule in rules)
        return slug == variant.slug, shared

    return max((slug for slug in VARIANTS if (FOLDER / f"{slug}.npz").exists()), key=likeness)


def best_plan(table: Round, effort: Effort, needed: float = inf) -> Plan:
    network = network_for(table.variant)
    # Late in a round one turn can win it, and the network misjudges such turns by more.
    doubt = max(0, LATE - sum(map(len, table.unseen())))
    searching = search(table, effort._replace(margin=effort.margin + doubt), needed)
    try:
        sightings = next(searching)
        while True:
            sightings = searching.send(network.values(sightings, table.variant))
    except StopIteration as finished:
        plan: Plan = finished.value
        return plan


def choose(view: View) -> list[Move]:
    effort = next((each for left, each in EFFORTS if view.time_left >= left), EFFORTS[-1][1])
    needed = view.target - view.scores[view.seat] if view.target else 0
    return best_plan(view.sample(), effort, needed).moves


if __name__ == "__main__":
    run(choose)
