"""The house bots' ratings in matches to 300, as `scripts/measure_house_ratings.py` found them."""

import json
from pathlib import Path

FILE = Path(__file__).with_suffix(".json")
_MEASURED: dict[str, dict[str, dict[str, float]]] = json.loads(FILE.read_text())


def house_rating(bot_name: str, variant: str) -> float | None:
    """Return the rating of a bot such as `house:greedy`, or None if it wasn't measured."""
    measured = _MEASURED.get(variant, {}).get(bot_name)
    return float(measured["rating"]) if measured else None
