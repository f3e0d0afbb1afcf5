"""The wall clocks of a table.

A running clock is stored as the table's deadline, so nothing has to update it as time passes.
"""

from datetime import timedelta
from itertools import takewhile

from django.conf import settings
from django.utils import timezone

from ladder.cards.frames import Frame
from ladder.cards.moves import earns_time
from ladder.play.models import Table

SECONDS_TO_WATCH_A_MOVE = 0.8
SECONDS_BETWEEN_ROUNDS = 10


def seconds_left(table: Table, seat: int) -> float | None:
    left: float | None = table.time_left[seat]
    if left is None or seat != table.on_clock or table.deadline is None:
        return left
    return max(0.0, min(left, (table.deadline - timezone.now()).total_seconds()))


def grace(table: Table) -> float:
    """The seconds until the clock of the seat to move begins to run."""
    if table.on_clock is None or table.deadline is None:
        return 0.0
    until_deadline = (table.deadline - timezone.now()).total_seconds()
    return max(0.0, until_deadline - (table.time_left[table.on_clock] or 0))


def stop(table: Table, played: list[Frame]) -> None:
    """Stop the running clock, and add the increments for the moves just played."""
    table.time_left = [seconds_left(table, seat) for seat in (0, 1)]
    table.on_clock = table.deadline = None
    if control := table.setup.time_control:
        for seat, left in enumerate(table.time_left):
            if left is not None:
                own = [frame["move"] or "" for frame in played if frame["seat"] == seat]
                earning = sum(map(earns_time, own))
                table.time_left[seat] = left + earning * control.increment


def start(table: Table, seat: int) -> None:
    """Start the seat's clock. With no clock, set the time at which the game counts as abandoned."""
    left = table.time_left[seat]
    if left is None:
        table.deadline = timezone.now() + timedelta(days=settings.ARENA_ABANDONED_DAYS)
    else:
        table.on_clock = seat
        table.deadline = timezone.now() + timedelta(seconds=left + _time_to_watch(table, seat))


def _time_to_watch(table: Table, seat: int) -> float:
    """The seconds that the page takes to show the latest deal and bot moves. They are free."""
    if table.seats[seat].player.is_bot:
        return 0
    seconds: dict[int | None, float] = {None: SECONDS_BETWEEN_ROUNDS}
    if table.seats[1 - seat].player.is_bot:
        seconds[1 - seat] = SECONDS_TO_WATCH_A_MOVE
    latest_first = (frame["seat"] for frame in reversed(table.scene["frames"]))
    return sum(seconds[mover] for mover in takewhile(seconds.__contains__, latest_first))
