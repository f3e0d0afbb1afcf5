"""The one way in which a match ends."""

import logging
from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from bots.match import Report
from bots.record import Record
from ladder.matches import logs, records
from ladder.matches.models import Match, Seat

logger = logging.getLogger(__name__)


@transaction.atomic
def finish_match(
    match: Match, record: Record, reports: Sequence[Report | None] = (None, None)
) -> bool:
    """Store the result, unless the match has ended or moved on to another attempt.

    The task `settle_match` then does the rest, such as the rating.
    """
    result = record.result
    if result is None:
        raise ValueError(f"The record of {match} has no result.")
    ending = {
        "status": Match.Status.ABORTED if result.reason == "aborted" else Match.Status.FINISHED,
        "winner": result.winner,
        "reason": result.reason,
        "cause": result.cause or "",
        "detail": (result.detail or "").replace("\0", "\ufffd"),
        "rounds": len(record.rounds),
        "finished_at": timezone.now(),
        "needs_settling": True,
        "due_at": None,
    }
    current = Match.objects.unfinished().filter(pk=match.pk, attempt=match.attempt)
    if not current.update(**ending):
        return False
    vars(match).update(ending)
    records.store_record(match, record)
    for seat, points, report in zip(match.seats.all(), result.scores, reports, strict=True):
        _save_seat_result(seat, points, report)
    names = " v ".join(player.name for player in record.players)
    outcome = f"{result.scores[0]}-{result.scores[1]}, {result.reason}"
    transaction.on_commit(
        lambda: logger.info("Match %s, %s: %s", match.pk, names, outcome, extra=match.log_fields())
    )
    return True


def abort_match(match: Match) -> bool:
    """End a match that a worker was to play, with no result and no rating."""
    referee = records.new_referee(match)
    referee.abort()
    return finish_match(match, referee.record())


def _save_seat_result(seat: Seat, points: int, report: Report | None) -> None:
    seat.points = points
    if report:
        seat.cpu_seconds = report.cpu_seconds
        logs.store_log(seat, report.log)
    seat.save(update_fields=["points", "cpu_seconds"])
