"""Giving the workers tournaments' matches a few at a time.

All tournaments together keep about one match queued for each worker, so that no job waits
behind a whole round. Organisers take turns, however many tournaments or entrants each has.
"""

from collections import Counter
from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone

from ladder.tournaments import playing
from ladder.tournaments.locking import locked_tournament
from ladder.tournaments.models import Pairing, Tournament
from ladder.workers.fleet import Fleet

SPARE = 1  # matches beyond one for each worker, so that a worker that finishes needn't wait


def queue_next_matches() -> None:
    fleet = Fleet()
    playable = Pairing.objects.filter(queue__in=fleet.queues)
    waiting = playable.filter(stage=Pairing.Stage.WAITING)
    under_way = playable.filter(stage=Pairing.Stage.PLAYING)
    while under_way.count() < len(fleet.workers) + SPARE:
        tournament = _next_tournament(waiting, under_way)
        if tournament is None:
            return
        with locked_tournament(tournament):
            if pairing := waiting.filter(tournament=tournament).first():
                playing.begin_match(pairing)
                tournament.fed_at = timezone.now()


def _next_tournament(waiting: QuerySet[Pairing], under_way: QuerySet[Pairing]) -> Tournament | None:
    """Pick the organiser with the fewest matches under way. Ties go to the longest wait."""
    counts = Counter(under_way.values_list("tournament__organiser", flat=True))
    ready = list(Tournament.objects.filter(pk__in=waiting.values("tournament")).order_by("fed_at"))
    queued_at: dict[int, datetime] = {each.organiser_id: each.fed_at for each in ready}
    return min(
        ready, key=lambda t: (counts[t.organiser_id], queued_at[t.organiser_id]), default=None
    )
