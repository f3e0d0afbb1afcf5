"""What match workers do: trials, matches, and what follows from a match."""

from ladder.celery import app
from ladder.comparisons import series
from ladder.matches import benching
from ladder.matches.match_jobs import MatchRunner
from ladder.matches.models import Match
from ladder.play import notices, saving
from ladder.ratings import ledger, strength
from ladder.seasons.models import Season
from ladder.submissions.models import Version
from ladder.submissions.trials import TrialRunner
from ladder.tasks.decorators import job_task
from ladder.tournaments import progress

# Each step must be harmless when it is repeated, and for a match that it has nothing to do with.
SETTLING_STEPS = [
    ledger.rate_match,
    saving.publish_ratings,
    notices.stop_calling_players,
    benching.bench_failing_bots,
    series.advance_after,
    progress.advance_after,
]
RELATIONS = ["for_ladder", "for_comparison", "for_tournament"]  # which the steps read


@job_task(Version)
def try_version(version_id: int) -> None:
    TrialRunner().run(version_id)


@job_task(Match)
def play_match(match_id: int) -> None:
    if match := MatchRunner(*RELATIONS).run(match_id):
        _settle(match)
    else:  # it may have been aborted
        settle_match(match_id)


@app.task(name="settle_match")
def settle_match(match_id: int) -> None:
    unsettled = Match.objects.filter(pk=match_id, needs_settling=True)
    if match := unsettled.select_related(*RELATIONS).with_players().first():
        _settle(match)


@app.task(name="fit_strengths")
def fit_strengths(season_id: int) -> None:
    strength.refit_strengths(Season.objects.get(pk=season_id))


def _settle(match: Match) -> None:
    for step in SETTLING_STEPS:
        step(match)
    Match.objects.filter(pk=match.pk).update(needs_settling=False)
