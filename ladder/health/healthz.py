"""Whether this web process can serve the site, answered quickly even if the database hangs."""

import threading
from queue import Empty, SimpleQueue

from django.db import Error, connection

from ladder.health import storage
from ladder.seasons.models import Ladder

TIMEOUT_SECONDS = 2.5
DATABASE_DOWN = "The database can't be used."


def find_problem() -> str:
    """A sentence that anyone may read, or an empty string."""
    # A thread, because the driver has no timeout for a query to a frozen server.
    answer: SimpleQueue[str] = SimpleQueue()
    threading.Thread(target=lambda: answer.put(_probe()), daemon=True).start()
    try:
        return answer.get(timeout=TIMEOUT_SECONDS)
    except Empty:
        return DATABASE_DOWN


def _probe() -> str:
    if storage.is_full():
        return storage.FULL_DISK
    if storage.why_read_only():
        return "The site's data is read-only."
    try:
        Ladder.objects.exists()
    except Error:
        return DATABASE_DOWN
    finally:
        connection.close()
    return ""
