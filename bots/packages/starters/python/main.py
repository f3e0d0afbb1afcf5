"""A Russian Bank bot. Try it: crapette match . house:random"""

from bots.sdk import View, run

PATIENCE = 4  # house-to-house moves to try in a row, in the hope of freeing a card


def worth(move: str, view: View) -> int:
    """How much we like a move. "R-H3" takes the top of our reserve to house 3."""
    if move.startswith("R-"):
        return 5  # reserve cards count double, so be rid of them first
    if move.endswith(("-F", "-OR", "-OW")):
        return 4  # to a foundation, or onto the opponent's reserve or waste
    if move.startswith(("D-", "W-")):
        return 3  # the drawn card, or the top of our waste
    if move.startswith("H"):
        return 2 if view.shuffles < PATIENCE else 0  # house to house
    return 1  # draw, discard, pass or reveal


def choose(view: View) -> str:
    """Called for each decision. What you print goes to your log.

    The view has the whole table: view.houses, view.mine, view.theirs and more. To look ahead,
    view.sample() gives a Round that you can play moves on.
    """
    most = max(worth(move, view) for move in view.legal)
    best = [move for move in view.legal if worth(move, view) == most]
    return best[view.decision % len(best)]  # vary the choice among equals


if __name__ == "__main__":
    run(choose)
