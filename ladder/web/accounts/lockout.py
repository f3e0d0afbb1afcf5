"""What django-axes needs, to slow down the guessing of passwords."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from ladder.refusals import TryLater
from ladder.web.refusals import refusal_page


def name_tried(request: HttpRequest, credentials: dict[str, str] | None) -> str:
    """In one case, since a name signs in whatever its case."""
    given = credentials or {}  # "name" after a reset link, which must lift the lock too
    name = given.get("username") or given.get("name") or request.POST.get("username", "")
    return name.strip().lower()[:150]


def locked_out(request: HttpRequest, *_: object) -> HttpResponse:
    until = timezone.now() + settings.AXES_COOLOFF_TIME
    sentence = "There have been too many wrong passwords for that name."
    return refusal_page(request, TryLater("locked-out", sentence, until))
