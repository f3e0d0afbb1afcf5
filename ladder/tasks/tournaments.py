"""The periodic tasks for tournaments."""

from ladder.celery import app
from ladder.tasks.decorators import every
from ladder.tournaments import match_queueing, notices, progress
from ladder.tournaments.models import Tournament


@app.task(name="advance_tournament")
def advance_tournament(tournament_id: int) -> None:
    progress.advance(Tournament.objects.get(pk=tournament_id))


@every(seconds=1)
def keep_tournaments() -> None:
    if not Tournament.objects.unfinished().exists():
        return
    for tournament_id in progress.due_tournaments().values_list("pk", flat=True):
        advance_tournament.apply((tournament_id,))  # which logs a failure, and goes on to the next
    match_queueing.queue_next_matches()


@every(seconds=10)
def remind_entrants() -> None:
    notices.notify_starting_soon()
