"""Writing concerns to the scheduler's log as they come and go, for a site with no Prometheus."""

import logging
import time
from typing import NoReturn

from django.db import Error

from ladder.health.alerts import Alert, Kind, find_alerts
from ladder.health.status import SiteStatus
from ladder.workers import database

INTERVAL_SECONDS = 15

logger = logging.getLogger(__name__)


class Monitor:
    """A thread and not a chore, since chores stop when the broker does."""

    def __init__(self) -> None:
        self.seen_last_time: set[Alert] = set()
        self.reported: set[Alert] = set()

    def run_forever(self) -> NoReturn:
        while True:
            time.sleep(INTERVAL_SECONDS)
            try:
                self.look()
            except Error as error:
                logger.debug("Couldn't look for concerns: %s", error)  # the chores report it
            finally:
                database.release_connection()

    def look(self) -> None:
        """Only what is seen twice running is reported, so that a restart passes in silence."""
        seen = set(find_alerts(SiteStatus()))
        if any(concern.kind == Kind.BROKER_DOWN for concern in seen):
            seen |= self.reported  # it hides other concerns, and doesn't end them
        for concern in self.reported - seen:
            logger.info("No longer so: %s", concern.what, extra={"concern": concern.kind})
        for concern in (seen & self.seen_last_time) - self.reported:
            logger.warning("%s", concern, extra={"concern": concern.kind})
        self.seen_last_time, self.reported = seen, seen & self.seen_last_time
