"""How long it takes to pair a Swiss round: the slowest round of a seeded tournament."""

import random
import time

from ladder.tournaments.formats import FORMATS
from ladder.tournaments.formats.field import Field, Meeting, Result

SWISS = FORMATS["swiss"]
WINS = [Result((1, 0), winner=0), Result((0, 1), winner=1)]


def slowest_round(size: int) -> float:
    """In seconds of CPU time."""
    rng = random.Random(size)
    meetings: list[Meeting] = []
    slowest = 0.0
    for number in range(1, SWISS.count_rounds(size) + 1):
        began = time.process_time()
        pairs = SWISS.pair_round(Field(size, set(range(1, size + 1)), meetings), number)
        slowest = max(slowest, time.process_time() - began)
        meetings += [Meeting(number, pair, rng.choice(WINS)) for pair in pairs]
    return slowest


def main() -> None:
    for size in (256, 512):
        print(f"Swiss, {size} entrants: the slowest round is paired in {slowest_round(size):.2f} s")


if __name__ == "__main__":
    main()
