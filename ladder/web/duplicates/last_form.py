"""A cookie that tells a deliberate second press of a button from a duplicate.

After Back, a cached page sends exactly what it sent before. What differs is that the browser has
shown the result in between. The cookie holds two times: when the browser's latest form finished,
and when the page that followed was sent.
"""

import re
from datetime import datetime

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

COOKIE = "last_form"
# The old page can still be clicked for a moment after the new one has been sent.
MICROSECONDS_TO_SHOW_A_PAGE = 1_000_000


def note_form_ended(response: HttpResponseBase, ended_at: datetime) -> None:
    _set_cookie(response, str(_microseconds(ended_at)))


def note_page_shown(request: HttpRequest, response: HttpResponseBase) -> None:
    ended, shown = _read_cookie(request)
    if ended and not shown:
        _set_cookie(response, f"{ended}-{_microseconds(timezone.now())}")


def has_moved_on(request: HttpRequest, ended_at: datetime) -> bool:
    """Whether the browser has shown the result of the form that ended then, or sent a later one."""
    ended, shown = _read_cookie(request)
    if ended == _microseconds(ended_at):
        return 0 < shown < _microseconds(timezone.now()) - MICROSECONDS_TO_SHOW_A_PAGE
    return has_sent_later_form(request, ended_at)


def has_sent_later_form(request: HttpRequest, ended_at: datetime) -> bool:
    return _read_cookie(request)[0] > _microseconds(ended_at)


def _read_cookie(request: HttpRequest) -> tuple[int, int]:
    found = re.fullmatch("([0-9]{1,18})(?:-([0-9]{1,18}))?", request.COOKIES.get(COOKIE, ""))
    return (int(found[1]), int(found[2] or 0)) if found else (0, 0)


def _set_cookie(response: HttpResponseBase, value: str) -> None:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(COOKIE, value, secure=secure, httponly=True, samesite="Lax")


def _microseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1_000_000)
