"""Writing the ledger. Each writer holds the ladder's lock, so rows follow one another."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import NamedTuple

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from ladder.matches.models import Match, Seat
from ladder.ratings import elo
from ladder.ratings.models import LedgerRow
from ladder.seasons.models import Entry, Ladder, LadderMatch

RECENT_MATCHES = 10
RESULT_COLUMNS = {1.0: "wins", 0.5: "draws", 0.0: "losses"}


class _Side(NamedTuple):
    entry: Entry
    seat: Seat
    rating: elo.Rating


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
    first, second = (_side(entries[seat.player_id], seat) for seat in seats)
    append_rows(ladder, [_rate(first, second), _rate(second, first)])


def adjust_rating(entry: Entry, kind: str, rating: float, uncertainty: float) -> LedgerRow:
    """Change a rating other than by a match. The caller saves the entry and appends the row."""
    before, entry.rating, entry.uncertainty = entry.rating, rating, uncertainty
    return LedgerRow(kind=kind, entry=entry, before=before, after=rating, uncertainty=uncertainty)


def append_rows(ladder: Ladder, rows: Sequence[LedgerRow]) -> None:
    """Number the rows and store them in the open season. The caller holds the ladder's lock."""
    season = ladder.season
    for number, row in enumerate(rows, last_number(ladder) + 1):
        row.ladder, row.season, row.number = ladder, season, number
    LedgerRow.objects.bulk_create(rows)


def last_number(ladder: Ladder) -> int:
    return int(ladder.ledger.aggregate(last=Max("number", default=0))["last"])


def _side(entry: Entry, seat: Seat) -> _Side:
    if entry.version_id != seat.version_id:
        _switch_version(entry, seat.version_id)
    can_improve = seat.version_id is None
    return _Side(entry, seat, elo.Rating(entry.rating, entry.uncertainty, can_improve))


def _switch_version(entry: Entry, version_id: int | None) -> None:
    """The rating stays, but it was earned by another version, so it is less certain."""
    played = entry.ledger.filter(kind=LedgerRow.Kind.MATCH, version=version_id)
    if last := played.order_by("number").last():
        # A roll-back: the rating that this version left off with says how far there is to go.
        changes = [entry.rating - last.after, last.uncertainty or 0]
    else:
        changes = [elo.NEW_VERSION_CHANGE] if entry.version_id else []
    entry.uncertainty = elo.widen_uncertainty(entry.uncertainty, *changes)
    entry.version_id, entry.version_matches = version_id, played.count()


def _rate(own: _Side, other: _Side) -> LedgerRow:
    """Update one side's entry, and return its row."""
    entry, seat = own.entry, own.seat
    step = elo.step(own.rating, other.rating, seat.score)
    column = RESULT_COLUMNS[seat.score]
    Entry.objects.filter(pk=entry.pk).update(
        rating=step.after,
        uncertainty=elo.uncertainty_after(own.rating, other.rating, seat.score),
        is_ranked=True,
        version=entry.version_id,
        version_matches=entry.version_matches + 1,
        cpu_seconds=entry.cpu_seconds + seat.cpu_seconds,
        recent=[*entry.recent, [seat.score, step.after - step.before]][-RECENT_MATCHES:],
        active_at=timezone.now(),
        **{column: getattr(entry, column) + 1},
    )
    return LedgerRow(
        kind=LedgerRow.Kind.MATCH,
        entry=entry,
        match_id=seat.match_id,
        version_id=seat.version_id,
        opponent=other.entry,
        opponent_version_id=other.seat.version_id,
        uncertainty=own.rating.uncertainty,
        after=step.after,
        **asdict(step),
    )


def unvoided(rows: QuerySet[LedgerRow]) -> QuerySet[LedgerRow]:
    """The match rows among `rows`, except those that a correction among them voids."""
    voided = rows.filter(kind=LedgerRow.Kind.CORRECTION).values("match")
    return rows.filter(kind=LedgerRow.Kind.MATCH).exclude(match__in=voided)
