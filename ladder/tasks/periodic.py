"""The periodic tasks for ladders and their matches."""

from datetime import timedelta

from django.core.management import call_command
from django.utils import timezone

from ladder.comparisons import candidates
from ladder.matches import logs
from ladder.matches.match_jobs import MatchRunner
from ladder.matches.models import Match
from ladder.notifications import inbox
from ladder.pairing import scheduling
from ladder.ratings import rollover, strength
from ladder.submissions.trials import TrialRunner
from ladder.tasks.decorators import every
from ladder.tasks.matches import fit_strengths, settle_match
from ladder.workers import fleet, leases, queues

TIME_TO_SETTLE = timedelta(seconds=5)


@every(seconds=1)
def pair_entrants() -> None:
    scheduling.pair_entrants()


@every(seconds=3)
def sweep() -> None:
    """Retry jobs that lost their lease or their message, and matches that were never settled."""
    TrialRunner().sweep()
    MatchRunner().sweep()
    late = Match.objects.filter(
        needs_settling=True, finished_at__lt=timezone.now() - TIME_TO_SETTLE
    )
    for match_id in late.order_by("finished_at").values_list("pk", flat=True)[: leases.SWEEP_BATCH]:
        settle_match.apply((match_id,))  # which logs a failure, and goes on to the next


@every(seconds=3)
def compare_candidates() -> None:
    candidates.start_due_comparisons()


@every(seconds=5)
def keep_seasons() -> None:
    rollover.end_due_seasons()
    for season_id in strength.claim_stale_seasons():
        queues.send_task(fit_strengths.name, season_id, queue=queues.BACKGROUND)


@every(seconds=600)
def tidy_up() -> None:
    logs.delete_old_logs()
    inbox.delete_old_notifications()
    fleet.forget_lost_workers()
    call_command("clearsessions")
    call_command("clearsentforms")
