"""A Russian Bank bot. Try it: crapette match . house:random"""

from bots.sdk import View, run


def worth(move: str) -> int:
    """How much we like a move. "R-H3" takes the top of our reserve to house 3."""
    if move.startswith("R-"):
        return 4  # reserve cards count double, so be rid of them first
    if move.endswith(("-F", "-OR", "-OW")):
        return 3  # to a foundation, or onto the opponent's reserve or waste
    if move.startswith(("D-", "W-")):
        return 2  # the drawn card, or the top of our waste
    if move.startswith("H"):
        return 0  # house to house: it can free a card, but only a search can tell when
    return 1  # draw, discard, pass or reveal


def choose(view: View) -> str:
    """Called for each decision. What you print goes to your log.

    The view has the whole table: view.houses, view.mine, view.theirs and more. To look ahead,
    view.sample() gives a Round that you can play moves on.
    """
    return max(view.legal, key=worth)


if __name__ == "__main__":
    run(choose)
