"""Moving a ladder that has a history to the scale that the house bots anchor."""

from collections.abc import Sequence

import numpy as np
from django.db import transaction

from ladder.ratings import elo, ledger
from ladder.ratings.models import LedgerRow
from ladder.refusals import Refusal
from ladder.seasons import house_entries
from ladder.seasons.models import Entry, Ladder

CONVERSION_ERROR = 200  # Elo; the old scale was known only roughly


@transaction.atomic
def rescale_ladder(ladder: Ladder) -> int:
    """Fix the house bots at their shipped ratings, and move everyone else along with them.

    Returns the number of ledger rows written, which is 0 if the ladder was already there.
    """
    ladder.lock()
    ladder.refresh_from_db()
    if reason := house_entries.why_not_anchored(ladder):
        raise Refusal("not-anchored", reason)
    ladder.seasons.filter(closed=False).update(is_anchored=True)
    shipped = house_entries.shipped_ratings(ladder)
    entries = list(ladder.entries.order_by("pk"))
    house = [entry for entry in entries if entry.pk in shipped]
    if all(entry.is_anchor and entry.rating == shipped[entry.pk] for entry in house):
        return 0
    moves = [(entry.rating, shipped[entry.pk]) for entry in house if entry.version_id]
    rows = [_fix(entry, shipped[entry.pk]) for entry in house]
    rows += [_move(e, moves) for e in entries if e.is_ranked and e.pk not in shipped]
    ledger.append_rows(ladder, rows)
    Entry.objects.bulk_update(entries, ["rating", "uncertainty", "is_ranked"], batch_size=500)
    return len(rows)


def convert_rating(rating: float, moves: Sequence[tuple[float, float]]) -> float:
    """Keep a rating's place among the house bots, given each one's rating before and after.

    Both lists are sorted, so that nobody overtakes anybody even if the house bots were out of
    order. Beyond the first or the last of them, a rating keeps its distance.
    """
    if not moves:
        return rating
    old, new = np.sort(moves, axis=0).T
    return rating + float(np.interp(rating, old, new - old))


def _fix(entry: Entry, rating: float) -> LedgerRow:
    entry.is_ranked = True
    return ledger.adjust_rating(entry, LedgerRow.Kind.SCALE, rating, uncertainty=0)


def _move(entry: Entry, moves: Sequence[tuple[float, float]]) -> LedgerRow:
    # A house bot that has left was an anchor, and is one no longer.
    known_to = entry.uncertainty or house_entries.ESTIMATE_UNCERTAINTY
    uncertainty = elo.widen_uncertainty(known_to, CONVERSION_ERROR)
    rating = convert_rating(entry.rating, moves)
    return ledger.adjust_rating(entry, LedgerRow.Kind.SCALE, rating, uncertainty)
