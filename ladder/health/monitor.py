"""Writing alerts to the scheduler's log as they start and end, for a site with no Prometheus."""

import logging

from django.db import Error

from ladder.health.alerts import Alert, Kind, find_alerts
from ladder.health.status import SiteStatus

INTERVAL_SECONDS = 15

logger = logging.getLogger(__name__)


class Monitor:
    """It runs in a thread, since periodic tasks stop when the broker does."""

    def __init__(self) -> None:
        self.seen_last_time: set[Alert] = set()
        self.reported: set[Alert] = set()

    def log_alerts(self) -> None:
        """An alert is logged only when seen twice in a row, so that a restart logs nothing."""
        try:
            seen = set(find_alerts(SiteStatus()))
        except Error as error:
            logger.debug("Couldn't look for alerts: %s", error)  # the periodic tasks report it
            return
        if any(alert.kind == Kind.BROKER_DOWN for alert in seen):
            seen |= self.reported  # it hides other alerts, and doesn't end them
        for alert in self.reported - seen:
            logger.info("No longer so: %s", alert.what, extra={"concern": alert.kind})
        for alert in (seen & self.seen_last_time) - self.reported:
            logger.warning("%s", alert, extra={"concern": alert.kind})
        self.seen_last_time, self.reported = seen, seen & self.seen_last_time
