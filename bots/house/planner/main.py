"""house:planner searches the rest of its turn, as far as the next card that it can't know."""

from heapq import heappop, heappush

from bots.sdk import View, run
from games.russian_bank import Move, Round

BUDGET = 120  # positions, so that it plays the same on any machine

# Worth is in points of the count.
WIN = 1000.0
SPACE = 1.5  # an empty house lets the next card be played, by whoever moves next
FOUNDED = 0.1  # a card on a foundation leaves the houses easier to work
KEEPING_TURN = 1.0
PER_MOVE = 0.01  # of two equal plans, the shorter


def worth(table: Round, seat: int) -> float:
    """Judge a position for `seat`. It never looks at a card that has just been turned up."""
    if table.is_over:
        lead = table.points[seat] - table.points[1 - seat]
        return WIN + lead if table.winner == seat else lead
    lead = table.count(1 - seat) - table.count(seat)
    houses = table.houses
    tempo = KEEPING_TURN + SPACE * houses.count(b"")
    return lead - FOUNDED * sum(map(len, houses)) + (tempo if table.turn == seat else -tempo)


def best_plan(start: Round, budget: int = BUDGET) -> list[Move]:
    """Return the best moves for the seat to move, looking first at what promises most."""
    seat = start.turn
    seen = {start.key()}
    frontier: list[tuple[float, int, Round, list[Move]]] = [(0.0, 0, start.copy(), [])]
    best_worth, best = -2 * WIN, start.legal_moves()[:1]
    while frontier and len(seen) < budget:
        _, _, table, plan = heappop(frontier)
        for move in table.legal_moves():
            turns_up_card = table.turns_up_card(move)
            table.play(move)
            if (key := table.key()) not in seen:
                seen.add(key)
                value = worth(table, seat) - PER_MOVE * len(plan)
                if not (turns_up_card or table.is_over or table.turn != seat):
                    heappush(frontier, (-value, len(seen), table.copy(), [*plan, move]))
                # A plan may stop short of the turn's end, to be searched afresh from there.
                if value > best_worth and not move.is_shuffle:
                    best_worth, best = value, [*plan, move]
            table.undo()
    return best


def choose(view: View) -> list[Move]:
    return best_plan(view.sample())


if __name__ == "__main__":
    run(choose)
