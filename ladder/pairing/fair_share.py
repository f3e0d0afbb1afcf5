"""How many ladder matches to queue, and which ladder's turn it is."""

from collections import defaultdict
from datetime import timedelta
from statistics import fmean

from django.db.models import QuerySet
from django.utils import timezone

from ladder.matches.models import Match
from ladder.seasons.models import Ladder, LadderMatch
from ladder.workers.fleet import Fleet

RECENT_MATCHES = 200  # matches over which use of the workers is measured
PACE_WINDOW = timedelta(seconds=2)
GUESSED_SECONDS = 1.0


class FairShare:
    """Divides the workers' time: one share for each default ladder, and one for each owner."""

    def __init__(self, fleet: Fleet) -> None:
        self.workers = len(fleet.workers)
        self.under_way = under_way().filter(match__queue__in=fleet.queues).count()
        self._by_ladder: dict[int, list[float]] = defaultdict(list)
        self._by_owner: dict[int | None, float] = defaultdict(float)
        self._just_finished = 0
        self._measure()

    @property
    def room(self) -> int:
        """How many matches to queue: just enough to keep the workers busy until the next tick."""
        return self.workers + max(self.workers, self._just_finished) - self.under_way

    def used_by(self, ladder: Ladder) -> tuple[float, float]:
        """Seconds recently used by the owner's ladders, and by this one. The least goes next."""
        own = sum(self._by_ladder[ladder.pk])
        return self._by_owner[ladder.owner_id] if ladder.owner_id else own, own

    def charge(self, ladder: Ladder) -> None:
        """Count a match that has just been queued, at this ladder's usual length."""
        usual = fmean(self._by_ladder[ladder.pk] or [GUESSED_SECONDS])
        self._count(ladder.pk, ladder.owner_id, usual)
        self.under_way += 1

    def _count(self, ladder_id: int, owner_id: int | None, seconds: float) -> None:
        self._by_ladder[ladder_id].append(seconds)
        self._by_owner[owner_id] += seconds

    def _measure(self) -> None:
        now = timezone.now()
        latest = LadderMatch.objects.filter(is_challenge=False).exclude(match__queue="")
        for ladder_id, owner_id, started_at, finished_at in latest.order_by("-match").values_list(
            "ladder", "ladder__owner", "match__started_at", "match__finished_at"
        )[: RECENT_MATCHES + 10 * self.workers]:
            took = ((finished_at or now) - (started_at or now)).total_seconds()
            self._count(ladder_id, owner_id, took if finished_at else max(took, GUESSED_SECONDS))
            self._just_finished += bool(finished_at and finished_at > now - PACE_WINDOW)


def under_way() -> QuerySet[LadderMatch]:
    """The matches that the scheduler has asked for and that haven't ended."""
    return LadderMatch.objects.filter(is_challenge=False, match__in=Match.objects.unfinished())
