"""Knockouts: one loss puts an entrant out."""

from ladder.tournaments.formats.bracket import BracketFormat, Tie, seeded_rounds
from ladder.tournaments.formats.field import Field

_LAST_ROUNDS = ["Final", "Semi-finals", "Quarter-finals"]


class Knockout(BracketFormat):
    slug, title = "knockout", "Knockout"
    rules_template = "tournaments/formats/knockout.html"

    def ties(self, field: Field) -> list[Tie]:
        return [tie for ties in seeded_rounds(field.size) for tie in ties]

    def round_title(self, number: int, rounds: int) -> str:
        to_come = rounds - number
        return _LAST_ROUNDS[to_come] if to_come < 3 else f"Round of {2 ** (to_come + 1)}"
