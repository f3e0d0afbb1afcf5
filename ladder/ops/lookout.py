"""Writing concerns to the scheduler's log as they come and go, for a site with no Prometheus."""

import logging
import time
from typing import NoReturn

from django.db import Error

from ladder.ops.concerns import Concern, Kind, concerns_of
from ladder.ops.vitals import Vitals
from ladder.workers import outages

INTERVAL_SECONDS = 15

logger = logging.getLogger(__name__)


class Lookout:
    """A thread and not a chore, since chores stop when the broker does."""

    def __init__(self) -> None:
        self.glimpsed: set[Concern] = set()
        self.reported: set[Concern] = set()

    def keep_watch(self) -> NoReturn:
        while True:
            time.sleep(INTERVAL_SECONDS)
            try:
                self.look()
            except Error as error:
                logger.debug("Couldn't look for concerns: %s", error)  # the chores report it
            finally:
                outages.let_go()

    def look(self) -> None:
        """Only what is seen twice running is reported, so that a restart passes in silence."""
        seen = set(concerns_of(Vitals()))
        if any(concern.kind == Kind.BROKER_DOWN for concern in seen):
            seen |= self.reported  # it hides other concerns, and doesn't end them
        for concern in self.reported - seen:
            logger.info("No longer so: %s", concern.what, extra={"concern": concern.kind})
        for concern in (seen & self.glimpsed) - self.reported:
            logger.warning("%s", concern, extra={"concern": concern.kind})
        self.glimpsed, self.reported = seen, seen & self.glimpsed
