"""Every Celery task. Lower layers ask for one by its name, through `ladder.workers.queues`."""

from ladder.tasks import drafts, matches, periodic, play, tournaments

__all__ = ["drafts", "matches", "periodic", "play", "tournaments"]
