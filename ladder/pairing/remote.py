"""Pairing remote bots, whose matches are played at a table so that no worker waits for them."""

from datetime import timedelta

from django.utils import timezone

from ladder.matches.creation import Terms
from ladder.matches.models import Match, Seat
from ladder.play import tables
from ladder.play.models import Table
from ladder.seasons.models import Entry
from ladder.submissions.models import ONLINE_FOR, Bot
from ladder.workers.fleet import Fleet

REMOTE = "remote"  # used in place of a runtime's name
TIME_TO_ARRIVE = timedelta(minutes=2)
TABLES_PER_LIVE_WORKER = 4  # more would keep people waiting for their bots' turns


def free_entries(fleet: Fleet) -> list[int]:
    """One entry of each remote bot that is online and has no ladder match under way.

    The entry is random at each tick, so that a ladder with no opponent doesn't block the bot.
    """
    online = Entry.objects.filter(
        player__bot__seen_at__gt=timezone.now() - ONLINE_FOR,
        player__bot__state=Bot.State.ACTIVE,
        has_left=False,
        ladder__paused=False,
    )
    drawn = dict(online.order_by("?").values_list("player", "pk"))
    if not drawn:
        return []
    arranged = Table.objects.unfinished().filter(is_arranged=True)
    seats = Seat.objects.filter(match__in=arranged.values("match"), player__bot__is_remote=True)
    busy = set(seats.values_list("player", flat=True))
    room = TABLES_PER_LIVE_WORKER * len(fleet.live_workers) - len(busy)
    return [pk for player, pk in drawn.items() if player not in busy][: max(room, 0)]


def can_play(fleet: Fleet, *runtimes: str) -> bool:
    """Whether two bots can meet: on a match worker, or at a table if either is remote."""
    if REMOTE not in runtimes:
        return fleet.can_play(*runtimes)
    return all(runtime == REMOTE or fleet.can_take_turns(runtime) for runtime in runtimes)


def open_remote_table(terms: Terms, first: Bot, second: Bot) -> Match:
    participants = (first.current or first, second.current or second)
    return tables.open_table(terms, *participants, start_by=timezone.now() + TIME_TO_ARRIVE).match
