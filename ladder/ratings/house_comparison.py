"""Where an entrant stands among the house bots of its ladder."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ladder.seasons.models import Entry
from ladder.submissions.models import Bot


class HouseRating(NamedTuple):
    name: str
    rating: float


@dataclass(frozen=True)
class HouseComparison:
    entry: Entry
    house: list[HouseRating]  # weakest first, without the entrant itself

    @property
    def next_below(self) -> HouseRating | None:
        return next((bot for bot in self.house[::-1] if bot.rating <= self.entry.rating), None)

    @property
    def next_above(self) -> HouseRating | None:
        return next((bot for bot in self.house if bot.rating > self.entry.rating), None)


def compare_with_house(entries: Sequence[Entry]) -> list[HouseComparison]:
    """One comparison for each entry that is ranked, on a ladder with ranked house bots."""
    house_entries = Entry.objects.filter(
        ladder__in=[entry.ladder_id for entry in entries],
        player__in=Bot.objects.filter(owner=None),
        has_left=False,
        is_ranked=True,
    ).exclude(pk__in=[entry.pk for entry in entries])
    house = defaultdict(list)
    for ladder_id, name, rating in house_entries.order_by("rating").values_list(
        "ladder", "player__name", "rating"
    ):
        house[ladder_id].append(HouseRating(name, rating))
    ranked = (entry for entry in entries if entry.is_ranked and house[entry.ladder_id])
    return [HouseComparison(entry, house[entry.ladder_id]) for entry in ranked]
