"""Every Celery task. Lower layers ask for one by its name, through `ladder.workers.queues`."""

from ladder.ops.tasks import chores, matches, play, tournaments

__all__ = ["chores", "matches", "play", "tournaments"]
