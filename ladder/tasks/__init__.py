"""Every Celery task. Lower layers ask for one by its name, through `ladder.workers.queues`."""

from ladder.tasks import matches, periodic, play, tournaments

__all__ = ["matches", "periodic", "play", "tournaments"]
