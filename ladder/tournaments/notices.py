"""What a tournament's entrants are notified of. A bot's owner is notified for it."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import BigIntegerField
from django.db.models.functions import Coalesce
from django.utils import timezone

from ladder.notifications.inbox import mark_outdated, notify
from ladder.notifications.models import Kind
from ladder.play.models import Table
from ladder.tournaments.models import Tournament

SOON = timedelta(minutes=15)


def notify_match_ready(tournament: Tournament, table: Table) -> None:
    for seat in table.seats:
        if not seat.player.is_bot:
            notify(
                [seat.player_id],
                Kind.MATCH_READY,
                table.pk,
                table.get_absolute_url(),
                player_id=table.opposite(seat).player_id,
                due_at=table.deadline,
                outcome="paired",
                tournament=tournament.name,
            )


def notify_starting_soon() -> None:
    """Repeating this reaches only those who have entered since, or whose start has moved."""
    now = timezone.now()
    soon = Tournament.objects.filter(
        phase=Tournament.Phase.UPCOMING, starts_at__gt=now, starts_at__lte=now + SOON
    )
    for pk in soon.values_list("pk", flat=True):
        with transaction.atomic():  # locked, since it may be moved or cancelled just now
            for tournament in soon.select_for_update(no_key=True).filter(pk=pk):
                start = tournament.starts_at
                _notify_entrants(tournament, Kind.EVENT_SOON, f"{pk} {start:%F %R}", start)


def notify_if_moved(tournament: Tournament, old_start: datetime | None) -> None:
    if (start := tournament.starts_at) != old_start:
        withdraw_start_time(tournament)
        key = f"{tournament.pk} {tournament.revision}"
        outcome = "scheduled" if start else "unscheduled"
        _notify_entrants(tournament, Kind.EVENT_MOVED, key, start, outcome=outcome)


def notify_cancelled(tournament: Tournament) -> None:
    withdraw_start_time(tournament)
    _notify_entrants(tournament, Kind.EVENT_CANCELLED, tournament.pk, None)


def withdraw_start_time(tournament: Tournament) -> None:
    """What was said of the start is out of date once it has moved, come or been cancelled."""
    mark_outdated(tournament.get_absolute_url())


def _notify_entrants(
    tournament: Tournament, kind: Kind, key: object, due_at: datetime | None, **data: str
) -> None:
    owner = Coalesce("player__bot__owner", "player", output_field=BigIntegerField())
    owners = tournament.entrants.present().values_list(owner, flat=True)
    path, facts = tournament.get_absolute_url(), {"tournament": tournament.name, **data}
    notify(owners, kind, key, path, player_id=None, due_at=due_at, **facts)
