"""Giving players back the time that the site was down.

The scheduler and the web server each keep a pulse. The site is down while either is silent.
"""

import logging
import threading
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import cache
from typing import NoReturn

from django.db import Error, connection, transaction
from django.db.models import F, Min
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

from ladder.play.models import Bell, Table

SCHEDULER, WEB = PULSES = ("pulse", "pulse:web")
DOWN_AFTER = timedelta(seconds=10)
SECONDS_BETWEEN_BEATS = 1

View = Callable[[HttpRequest], HttpResponseBase]
logger = logging.getLogger(__name__)


def last_up() -> datetime:
    """When the whole site was last known to be up. No later deadline has been missed yet."""
    oldest = Bell.objects.filter(topic__in=PULSES).aggregate(at=Min("rung_at"))["at"]
    return oldest or timezone.now()


def is_being_served() -> bool:
    """Whether a web server is up. If one was a moment ago, this waits for its next beat."""
    recent = Bell.objects.filter(topic=WEB, rung_at__gte=timezone.now() - DOWN_AFTER)
    if (pulse := recent.first()) is None:
        return False
    time.sleep(3 * SECONDS_BETWEEN_BEATS)
    return recent.filter(rung_at__gt=pulse.rung_at).exists()


def beat(pulse: str) -> None:
    now = timezone.now()
    own = Bell.objects.filter(topic=pulse)
    if not own.filter(rung_at__gte=now - DOWN_AFTER).update(rung_at=now):
        give_back()
        Bell.objects.get_or_create(topic=pulse, defaults={"rung_at": now})


def give_back() -> None:
    """Put off every deadline by the time since the whole site was last up, if that is long."""
    if timezone.now() - last_up() <= DOWN_AFTER:
        return
    with transaction.atomic():
        pulses = Bell.objects.filter(topic__in=PULSES)
        # Read again under the lock, so that only one of several processes gives it back.
        oldest = min(pulse.rung_at for pulse in pulses.order_by("topic").select_for_update())
        now = timezone.now()
        if (silence := now - oldest) > DOWN_AFTER:
            pulses.update(rung_at=now)
            Table.objects.unfinished().update(
                deadline=F("deadline") + silence, revision=F("revision") + 1
            )


@cache
def start_web_heartbeat() -> None:
    """Keep the web server's pulse for as long as this process lives."""
    threading.Thread(target=_keep_beating, daemon=True).start()


def heartbeat_middleware(get_response: View) -> View:
    """Whichever server runs the site, its first request starts the pulse."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        start_web_heartbeat()
        return get_response(request)

    return respond


def _keep_beating() -> NoReturn:
    while True:
        time.sleep(SECONDS_BETWEEN_BEATS)
        try:
            beat(WEB)
        except Error as error:
            logger.warning("Couldn't note that the web server is up: %s", error)
        finally:
            connection.close()  # back to the pool
