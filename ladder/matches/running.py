"""A worker's side of a match between two bots: claim it, referee it, finish it."""

import logging

from django.utils import timezone

from bots.match import play_match
from bots.sandbox import SandboxError
from ladder.matches import finishing, replays
from ladder.matches.limits import limits_of
from ladder.matches.models import Match
from ladder.submissions.models import Version
from ladder.submissions.programs import program_of
from ladder.workers import leases, outages, presence
from ladder.workers.fitness import this_worker

logger = logging.getLogger(__name__)


def run(match_id: int, *links: str) -> Match | None:
    """Returns the match, with its seats and these related rows, if this call stored its result."""
    match = leases.claim(
        Match.objects.select_related(*links).with_players(),
        match_id,
        presence.name(),
        status=Match.Status.RUNNING,
        started_at=timezone.now(),
    )
    if match is None:
        return None
    try:
        return match if _play(match) else None
    except leases.LeaseLost as error:
        logger.warning("%s", error)
    except SandboxError as error:
        logger.error("Match %s broke down on attempt %s: %s", match.pk, match.attempt, error)
        this_worker.excuse(match, *(version.language for version in _versions(match)))
        _try_again(match)
    return None


def sweep() -> None:
    for match in leases.take_overdue(Match.objects.with_players()):
        _try_again(match)


def _play(match: Match) -> bool:
    referee = replays.new_referee(match)
    with leases.renewing(match) as heartbeat:
        first, second = map(program_of, _versions(match))
        reports = play_match(referee, (first, second), limits_of(match.limits), heartbeat)
        record = referee.record()
        return outages.persist(lambda: finishing.finish(match, record, reports))


def _versions(match: Match) -> list[Version]:
    return [seat.version for seat in match.seats.all() if seat.version]


def _try_again(match: Match) -> None:
    """The platform's fault is never a result."""
    if leases.is_spent(match):
        finishing.abort(match)
    else:
        leases.offer(match, status=Match.Status.QUEUED, started_at=None)
