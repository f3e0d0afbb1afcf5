"""The geometry of a rating chart. The template draws it as SVG."""

import math
from collections.abc import Sequence
from itertools import pairwise

from ladder.ratings.entrant_stats import HistoryPoint
from ladder.ratings.models import LedgerRow

GRID_STEPS = (10, 25, 50, 100, 200, 500, 1000)
LABEL_WIDTH = 6  # percent


class RatingChart:
    """Rows are evenly spaced. Positions are percentages of the plot, from its top left."""

    def __init__(self, rows: Sequence[HistoryPoint]) -> None:
        self.rows = rows
        self.ratings = [rows[0].before, *(row.after for row in rows)]
        lowest, highest = min(self.ratings), max(self.ratings)
        self.step = next((s for s in GRID_STEPS if (highest - lowest) / s <= 5), GRID_STEPS[-1])
        self.bottom = math.floor(lowest / self.step) * self.step
        self.top = max(math.ceil(highest / self.step) * self.step, self.bottom + self.step)

    def points(self) -> str:
        return " ".join(f"{self._x(i)},{self._y(r)}" for i, r in enumerate(self.ratings))

    def grid(self) -> list[tuple[float, int]]:
        return [(self._y(r), r) for r in range(self.bottom, self.top + 1, self.step)]

    def marks(self) -> list[tuple[float, str]]:
        """Where each version took over, and where each season began.

        A mark has no label if the next is too near, so that the latest can be read.
        """
        played = [(i, row.version) for i, row in enumerate(self.rows) if row.version]
        changes = played[:1] + [new for old, new in pairwise(played) if old[1] != new[1]]
        versions = [(self._x(index), f"v{version}") for index, version in changes]
        seasons = [
            (self._x(index), f"season {row.season}")
            for index, row in enumerate(self.rows)
            if row.kind == LedgerRow.Kind.SEASON
        ]
        legible = _legible(versions + seasons)
        return [(x, label if (x, label) in legible else "") for x, label in versions + seasons]

    def _x(self, index: int) -> float:
        return round(100 * index / len(self.rows), 2)

    def _y(self, rating: float) -> float:
        return round(100 * (self.top - rating) / (self.top - self.bottom), 2)


def _legible(marks: list[tuple[float, str]]) -> list[tuple[float, str]]:
    kept: list[tuple[float, str]] = []
    for x, label in sorted(marks, reverse=True):
        if not kept or kept[-1][0] - x >= LABEL_WIDTH:
            kept.append((x, label))
    return kept
