"""house:greedy plays the move that gains most at once, and never looks ahead."""

from bots.sdk import View, run

# A reserve card counts twice as much as any other, whether shed or loaded on the opponent.
SOURCE_WORTH = {"R": 20, "D": 10, "W": 10}
TARGET_WORTH = {"OR": 8, "OW": 6, "F": 4}


def worth(move: str, view: View) -> int:
    source, _, target = move.partition("-")
    if not target:
        return 1 if move == "reveal" else 0
    if not target.startswith("H"):
        return SOURCE_WORTH.get(source, 0) + TARGET_WORTH[target]
    target, _, cards = target.partition("x")
    builds = bool(view.houses[int(target[1]) - 1])
    if source in SOURCE_WORTH:
        return SOURCE_WORTH[source] + builds
    empties_house = len(view.houses[int(source[1]) - 1]) == int(cards or 1)
    return 2 if empties_house else -1


def choose(view: View) -> str:
    return max(view.legal, key=lambda move: worth(move, view))


if __name__ == "__main__":
    run(choose)
