"""Writing a time in the viewer's zone, which `ladder.http.time_zones` activates for each page."""

import zoneinfo
from datetime import UTC, datetime
from functools import cache

from django.utils import dateformat, timezone


def find_zone(name: str) -> zoneinfo.ZoneInfo | None:
    """The zone with an IANA name, such as Europe/Paris."""
    return zoneinfo.ZoneInfo(name) if name and name in _zone_names() else None


def to_local(moment: datetime) -> datetime:
    try:
        return timezone.localtime(moment)
    except OverflowError:  # the last hours of the year 9999 exist only in the west
        return moment.astimezone(UTC)


def format_time(moment: datetime, pattern: str = "j M Y, H:i") -> str:
    """Such as "8 Mar 2027, 19:00 PST". A zone with no abbreviation is named like "UTC+04"."""
    local = to_local(moment)
    zone = local.tzname() or ""
    return f"{dateformat.format(local, pattern)} {zone if zone.isalpha() else f'UTC{zone}'}"


@cache
def _zone_names() -> set[str]:
    return zoneinfo.available_timezones()
