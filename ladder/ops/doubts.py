"""Settings that can be read, and still are probably not what the operator meant."""

from collections.abc import Iterator

from django.conf import settings

from bots.house import NAMES
from ladder.matches.limits import ADJUSTABLE


def about_settings() -> Iterator[str]:
    for stray, nearest in settings.ARENA_STRAYS.items():
        yield f"{stray} is not a setting, and does nothing. The nearest is {nearest}."
    for name in settings.ARENA_HOUSE_BOTS_LEFT_OUT:
        if name not in NAMES:
            yield f"ARENA_HOUSE_BOTS_LEFT_OUT has {name}, which isn't one of {', '.join(NAMES)}."
    for limit in ADJUSTABLE:
        if limit.ceiling < limit.floor:
            yield f"ARENA_CEILINGS has {limit.name} under {limit.floor}, so sound bots may forfeit."
    if settings.DATABASE_URL and not settings.REDIS_URL:
        yield "DATABASE_URL is set and REDIS_URL isn't, so no job leaves this ARENA_DATA."
    if settings.ARENA_URL and settings.DEBUG:
        yield "ARENA_DEBUG is on, so visitors see the source behind any error. Turn it off."
    if settings.ARENA_URL and "console" in settings.EMAIL_BACKEND:
        yield "EMAIL_URL isn't set, so password resets are printed in the log and not sent."
