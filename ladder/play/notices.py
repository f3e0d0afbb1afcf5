"""What people are notified of about their challenges and tables."""

from django.urls import reverse
from django.utils import timezone

from ladder.matches.models import Match, Seat
from ladder.notifications.inbox import mark_outdated, notify
from ladder.notifications.models import Kind
from ladder.play.models import Challenge, Table


def notify_of_challenge(challenge: Challenge) -> None:
    """Call this after each change. A rematch is offered and answered at its own table."""
    if challenge.rematch_of_id or not challenge.opponent or challenge.opponent.is_bot:
        return
    path = challenge.get_absolute_url()
    if challenge.is_open:
        notify(
            [challenge.opponent_id],
            Kind.CHALLENGE,
            challenge.pk,
            path,
            player_id=challenge.challenger_id,
            due_at=challenge.expires_at,
        )
        return
    mark_outdated(path)
    if table := challenge.table:
        notify(
            [challenge.challenger_id],
            Kind.MATCH_READY,
            table.pk,
            table.get_absolute_url(),
            player_id=challenge.opponent_id,
            due_at=table.deadline,
            outcome="accepted",
        )


def call_absent_opponent(table: Table, waiting: Seat) -> None:
    """A tournament may give the two days to meet, so its first call can be long forgotten."""
    if table.is_arranged:
        notify(
            [table.opposite(waiting).player_id],
            Kind.MATCH_READY,
            f"{table.pk} {timezone.now():%F %H}",  # once an hour at most
            table.get_absolute_url(),
            player_id=waiting.player_id,
            due_at=table.deadline,
            outcome="waiting",
        )


def stop_calling_players(match: Match) -> None:
    """Once a match at a table has ended, nobody should be told that it is ready."""
    if not match.queue:
        mark_outdated(reverse("table", args=[match.pk]))
