"""The scheduler and the web server each record a heartbeat. The site is down while either stops."""

import time
from datetime import datetime, timedelta

from django.db.models import Min
from django.utils import timezone

from ladder.realtime.models import Topic

SCHEDULER, WEB = HEARTBEATS = ("pulse", "pulse:web")
DOWN_AFTER = timedelta(seconds=10)
INTERVAL_SECONDS = 1


def last_up() -> datetime:
    """When the whole site was last known to be up."""
    oldest = Topic.objects.filter(name__in=HEARTBEATS).aggregate(at=Min("published_at"))["at"]
    return oldest or timezone.now()


def has_been_down() -> bool:
    return timezone.now() - last_up() > DOWN_AFTER


def is_web_server_up() -> bool:
    """If one was up a moment ago, this waits to see whether it beats again."""
    recent = Topic.objects.filter(name=WEB, published_at__gte=timezone.now() - DOWN_AFTER)
    if (last := recent.first()) is None:
        return False
    time.sleep(3 * INTERVAL_SECONDS)
    return recent.filter(published_at__gt=last.published_at).exists()


def renew_heartbeat(name: str) -> bool:
    """Returns False, and changes nothing, for the first heartbeat or one after an outage."""
    recent = Topic.objects.filter(name=name, published_at__gte=timezone.now() - DOWN_AFTER)
    return bool(recent.update(published_at=timezone.now()))


def start_heartbeat(name: str) -> None:
    Topic.objects.get_or_create(name=name, defaults={"published_at": timezone.now()})


def end_outage() -> timedelta | None:
    """Return how long the site was down. Call it in a transaction: only one caller gets it."""
    heartbeats = Topic.objects.filter(name__in=HEARTBEATS)
    oldest = min(each.published_at for each in heartbeats.order_by("name").select_for_update())
    now = timezone.now()
    if now - oldest <= DOWN_AFTER:
        return None
    heartbeats.update(published_at=now)
    return now - oldest
