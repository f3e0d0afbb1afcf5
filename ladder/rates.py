"""Rate limits, counted in the cache so that they hold across web processes."""

import logging
import time
from datetime import UTC, datetime

from django.core.cache import cache
from redis import RedisError

from ladder.refusals import TryLater

logger = logging.getLogger(__name__)


def check_rate(what: str, who: object, *, limit: int, seconds: int) -> None:
    """Count one of `what`, and refuse it if `who` has had `limit` in this stretch of `seconds`."""
    stretch = int(time.time() // seconds)
    if _count(f"rate:{what}:{who}:{stretch}".replace(" ", "-"), seconds) > limit:
        period = "an hour" if seconds == 3600 else f"{seconds} seconds"
        ends = datetime.fromtimestamp((stretch + 1) * seconds, UTC)
        raise TryLater("rate-limit", f"The limit is {limit} {what} in {period}.", ends)


def _count(key: str, seconds: int) -> int:
    try:
        if cache.add(key, 1, seconds):
            return 1
        count = cache.incr(key)
        cache.touch(key, seconds)  # a file cache forgets the timeout when it counts
    except (RedisError, OSError, ValueError) as error:
        # Losing Redis loses nothing, so the site stays up without its counts.
        logger.debug("Couldn't count %s: %s", key, error)
        return 0
    return count
