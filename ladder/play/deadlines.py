"""What happens to a table whose deadline passes, and clearing away what nobody needs."""

from datetime import timedelta

from django.utils import timezone

from ladder.play import downtime, referees
from ladder.play.keeping import keep, locked
from ladder.play.models import Bell, Challenge, GuestPass, Table
from ladder.workers.leases import SWEEP_BATCH

KEPT_FOR = timedelta(days=2)  # longer than any daily quota looks back


def overdue() -> list[int]:
    downtime.beat(downtime.SCHEDULER)
    late = Table.objects.filter(deadline__lt=downtime.last_up()).order_by("deadline")
    return list(late.values_list("pk", flat=True)[:SWEEP_BATCH])


def enforce(table_id: int) -> None:
    """End the match, if its deadline has indeed passed."""
    with locked(table_id) as table:
        if table.deadline is None or table.deadline >= timezone.now():
            return
        with referees.lent(table.match) as referee:
            if (loser := _too_late(table)) is None:
                referee.abort()
            else:
                referee.time_out(loser)
            keep(table, referee)


def tidy_up() -> None:
    long_ago = timezone.now() - KEPT_FOR
    Challenge.objects.filter(expires_at__lt=long_ago).delete()
    GuestPass.objects.filter(created_at__lt=long_ago).delete()
    Bell.objects.filter(rung_at__lt=long_ago).exclude(topic__in=downtime.PULSES).delete()


def _too_late(table: Table) -> int | None:
    """The seat that loses on time, or None if the game was simply abandoned."""
    absent = [seat for seat in (0, 1) if not table.arrived[seat]]
    return absent[0] if table.is_arranged and len(absent) == 1 else table.on_clock
