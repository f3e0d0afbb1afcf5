"""A Russian Bank bot that plans its turn. Try it: crapette match . house:planner"""

from heapq import heappop, heappush

from bots.sdk import View, run
from games.russian_bank import Move, Round

BUDGET = 200  # positions for each plan


def worth(table: Round, seat: int) -> int:
    """How good a position is for `seat`, in hundredths of a point. Start improving the bot here.

    Don't look at a card that has just been turned up: in a sampled round it is only a guess.
    """
    if table.is_over:
        lead = table.points[seat] - table.points[1 - seat]
        return 100 * lead + (100_000 if table.winner == seat else 0)
    value = 100 * (table.count(1 - seat) - table.count(seat))
    value -= 10 * sum(map(len, table.houses))  # short houses are easier to work
    # What it is worth to be the one to move. Any card fits an empty house.
    tempo = 100 + 150 * table.houses.count(b"")
    return value + (tempo if table.turn == seat else -tempo)


def choose(view: View) -> list[Move]:
    """A best-first search. It is called again whenever its plan has been played."""
    start = view.sample()
    seen = {start.key()}
    # Positions whose moves are still to be tried, the most promising first, each with its plan.
    heap: list[tuple[int, int, Round, list[Move]]] = [(0, 0, start, [])]
    best, best_worth = start.legal_moves()[:1], float("-inf")

    while heap and len(seen) < BUDGET:
        _, _, table, earlier = heappop(heap)
        for move in table.legal_moves():
            turns_up_card = table.turns_up_card(move)
            table.play(move)
            if (key := table.key()) not in seen:
                seen.add(key)
                plan = [*earlier, move]
                value = worth(table, view.seat) - len(plan)  # of equal plans, the shorter
                # A plan that ended between houses could just be undone by the next one.
                if value > best_worth and not move.is_shuffle:
                    best, best_worth = plan, value
                # A plan ends with the turn, or at a card that we can't know.
                if table.turn == view.seat and not turns_up_card:
                    heappush(heap, (-value, len(seen), table.copy(), plan))
            table.undo()
    return best


if __name__ == "__main__":
    run(choose)
