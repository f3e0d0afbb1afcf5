"""Writing the ledger. Each writer holds the ladder's lock, so rows follow one another."""

from collections.abc import Sequence
from dataclasses import asdict

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from ladder.matches.models import Match, Seat
from ladder.ratings import elo
from ladder.ratings.models import LedgerRow
from ladder.seasons.models import Entry, Ladder, LadderMatch

RECENT_MATCHES = 10
RESULT_COLUMNS = {1.0: "wins", 0.5: "draws", 0.0: "losses"}


@transaction.atomic
def rate_match(match: Match) -> None:
    """Rate a finished match, if it counts on a ladder and hasn't been rated yet."""
    if match.status != Match.Status.FINISHED or not hasattr(match, "for_ladder"):
        return
    ladder = Ladder(pk=match.for_ladder.ladder_id)  # none of its fields is needed
    ladder.lock()
    if not LadderMatch.objects.filter(match=match, unrated_because="", match__ledger=None).exists():
        return
    seats = list(match.seats.all())
    entries = {e.player_id: e for e in ladder.entries.filter(player__in=[s.player for s in seats])}
    sides = [(entries[seat.player_id], seat) for seat in seats]
    rows = [_row(*own, *other) for own, other in (sides, sides[::-1])]
    append_rows(ladder, rows)
    for row, seat in zip(rows, seats, strict=True):
        _update_entry(row, seat)


def append_rows(ladder: Ladder, rows: Sequence[LedgerRow]) -> None:
    """Number the rows and store them in the open season. The caller holds the ladder's lock."""
    season = ladder.season
    for number, row in enumerate(rows, last_number(ladder) + 1):
        row.ladder, row.season, row.number = ladder, season, number
    LedgerRow.objects.bulk_create(rows)


def last_number(ladder: Ladder) -> int:
    return int(ladder.ledger.aggregate(last=Max("number", default=0))["last"])


def _row(entry: Entry, seat: Seat, opponent: Entry, opponent_seat: Seat) -> LedgerRow:
    _switch_version(entry, seat.version_id)
    step = elo.step(
        entry.rating, opponent.rating, seat.score, entry.version_matches, seat.player.is_bot
    )
    return LedgerRow(
        kind=LedgerRow.Kind.MATCH,
        entry=entry,
        match_id=seat.match_id,
        version_id=seat.version_id,
        opponent=opponent,
        opponent_version_id=opponent_seat.version_id,
        after=step.after,
        **asdict(step),
    )


def _switch_version(entry: Entry, version_id: int | None) -> None:
    """Each version has its own count for K, and continues it after a rollback."""
    if entry.version_id != version_id:
        played = entry.ledger.filter(kind=LedgerRow.Kind.MATCH, version=version_id)
        entry.version_id, entry.version_matches = version_id, played.count()


def _update_entry(row: LedgerRow, seat: Seat) -> None:
    entry, column = row.entry, RESULT_COLUMNS[seat.score]
    Entry.objects.filter(pk=entry.pk).update(
        rating=row.after,
        version=entry.version_id,
        version_matches=entry.version_matches + 1,
        cpu_seconds=entry.cpu_seconds + seat.cpu_seconds,
        recent=[*entry.recent, [seat.score, row.change]][-RECENT_MATCHES:],
        active_at=timezone.now(),
        **{column: getattr(entry, column) + 1},
    )


def unvoided(rows: QuerySet[LedgerRow]) -> QuerySet[LedgerRow]:
    """The match rows among `rows`, except those that a correction among them voids."""
    voided = rows.filter(kind=LedgerRow.Kind.CORRECTION).values("match")
    return rows.filter(kind=LedgerRow.Kind.MATCH).exclude(match__in=voided)
