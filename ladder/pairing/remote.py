"""Pairing remote bots, whose matches are played at a table so that no worker waits for them."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from ladder.matches.models import Match, Seat
from ladder.matches.seating import Terms
from ladder.play import tables
from ladder.play.models import Table
from ladder.seasons.models import Entry
from ladder.submissions.models import ONLINE_FOR, Bot
from ladder.workers import queues
from ladder.workers.models import Worker

REMOTE = "remote"  # stands for a language
TIME_TO_ARRIVE = timedelta(minutes=2)
TABLES_PER_LIVE_WORKER = 4  # more would keep people waiting for their bots' turns


def free_entries() -> list[int]:
    """For each remote bot that is online and idle, the entry that has waited longest."""
    online = Entry.objects.filter(
        player__bot__seen_at__gt=timezone.now() - ONLINE_FOR, has_left=False, ladder__paused=False
    ).order_by(F("rota__paired_at").asc(nulls_first=True))
    longest_waiting: dict[int, int] = {}
    for pk, player in online.values_list("pk", "player"):
        longest_waiting.setdefault(player, pk)
    if not longest_waiting:
        return []
    seats = Seat.objects.filter(match__in=Table.objects.unfinished().values("match"))
    busy = set(seats.filter(player__bot__is_remote=True).values_list("player", flat=True))
    room = TABLES_PER_LIVE_WORKER * len(_live_workers()) - len(busy)
    return [pk for player, pk in longest_waiting.items() if player not in busy][: max(room, 0)]


def can_seat(*runtimes: str) -> bool:
    served = {name for w in _live_workers() for name in queues.of_live_worker(w.runtimes)}
    return all(runtime == REMOTE or queues.for_turn(runtime) in served for runtime in runtimes)


def seat(terms: Terms, first: Bot, second: Bot) -> Match:
    sitters = (first.current or first, second.current or second)
    return tables.open_table(terms, *sitters, start_by=timezone.now() + TIME_TO_ARRIVE).match


def _live_workers() -> list[Worker]:
    return list(Worker.objects.present().filter(role=Worker.Role.LIVE))
