"""house:beginner plays the obvious moves, and overlooks half of the others."""

from bots.sdk import View, run

CHANCE_TO_NOTICE = 0.5

# The kinds of move, from the one that it likes least.
POINTLESS, OVERLOOKED, MOVING_ON, EMPTYING_HOUSE, FROM_HOUSE, FROM_HAND, FROM_RESERVE = range(7)
BY_SOURCE = {"R": FROM_RESERVE, "D": FROM_HAND, "W": FROM_HAND}


def liking(move: str, view: View, is_alert: bool) -> int:
    """Only when it is alert does it load the opponent's piles, or empty a house."""
    source, _, target = move.partition("-")
    if not target:
        return MOVING_ON
    if target.startswith("O") and not is_alert:
        return OVERLOOKED
    if source in BY_SOURCE or not target.startswith("H"):
        return BY_SOURCE.get(source, FROM_HOUSE)
    cards = int(target.partition("x")[2] or 1)
    if cards < len(view.houses[int(source[1]) - 1]):
        return POINTLESS
    return EMPTYING_HOUSE if is_alert else OVERLOOKED


def choose(view: View) -> str:
    is_alert = view.rng().random() < CHANCE_TO_NOTICE
    return max(view.legal, key=lambda move: liking(move, view, is_alert))


if __name__ == "__main__":
    run(choose)
