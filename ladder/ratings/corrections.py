"""Voiding rated matches, such as a cheat's, without editing the ledger."""

from django.db import transaction
from django.db.models import F

from ladder.accounts.models import Player
from ladder.ratings import ledger
from ladder.ratings.models import LedgerRow
from ladder.seasons.models import Entry, Ladder

VOIDED = "The site's operator voided it."


def void_matches_of(player: Player) -> int:
    """Void the player's matches in each open season. Returns how many there were."""
    return sum(_void(entry.ladder, entry) for entry in player.entries.select_related("ladder"))


@transaction.atomic
def _void(ladder: Ladder, cheat: Entry) -> int:
    ladder.lock()
    counted = ladder.matches.filter(unrated_because="", match__seats__player=cheat.player_id)
    # A closed season's standings are frozen, so its matches stand.
    links = counted.exclude(match__ledger__season__closed=True)
    rated = ladder.ledger.filter(kind=LedgerRow.Kind.MATCH, match__in=links.values("match"))
    ledger.append_rows(ladder, [_undo(row) for row in rated.order_by("number")])
    return links.update(unrated_because=VOIDED)


def _undo(row: LedgerRow) -> LedgerRow:
    entry = Entry.objects.filter(pk=row.entry_id)
    before = entry.get().rating
    column = ledger.RESULT_COLUMNS[row.score or 0]
    entry.update(rating=before - row.change, recent=[], **{column: F(column) - 1})
    return LedgerRow(
        kind=LedgerRow.Kind.CORRECTION,
        entry_id=row.entry_id,
        match_id=row.match_id,
        before=before,
        after=before - row.change,
    )
