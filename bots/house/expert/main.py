"""house:expert searches the rest of its turn, led by a network that was fitted by self-play."""

from functools import cache
from pathlib import Path

from bots.sdk import View, run
from games.russian_bank import Move, Round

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


@cache
def network_for(variant: str) -> Network:
    """Return the variant's network, or Crapette's for a variant that has none of its own."""
    path = Path(__file__).with_name(f"{variant}.npz")
    return Network.load(path if path.exists() else path.with_name("crapette.npz"))


def best_plan(table: Round, effort: Effort) -> Plan:
    network = network_for(table.variant.slug)
    # Late in a round one turn can win it, and the network misjudges such turns by more.
    doubt = max(0, LATE - sum(map(len, table.unseen())))
    searching = search(table, effort._replace(margin=effort.margin + doubt))
    try:
        sightings = next(searching)
        while True:
            sightings = searching.send(network.values(sightings, table.variant))
    except StopIteration as finished:
        plan: Plan = finished.value
        return plan


def choose(view: View) -> list[Move]:
    effort = next((each for left, each in EFFORTS if view.time_left >= left), EFFORTS[-1][1])
    return best_plan(view.sample(), effort).moves


if __name__ == "__main__":
    run(choose)
