"""Which version of a bot counts on a ladder that has a deadline for uploads.

The bot's current version counts if it was sent in time. If not, the last one that played, of those
that were. Nothing is stored, so a trial may end after the deadline, and the deadline may be moved.
"""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Case, F, OuterRef, Q, QuerySet, Subquery, When

from ladder.submissions.models import Bot, Promotion, Version


def counted_versions(bots: Iterable[Bot], deadline: datetime | None) -> dict[int, Version | None]:
    """The version that counts for each bot, by the bot's id. One query, if any bot is late."""
    counted = {bot.pk: bot.current for bot in bots}
    if late := [pk for pk, version in counted.items() if is_late(version, deadline)]:
        earlier = _played().filter(bot__in=late, created_at__lte=deadline).defer("log", "error")
        counted |= dict.fromkeys(late) | {v.bot_id: v for v in earlier.reverse()}
    return counted


def counted_version(bot: Bot, deadline: datetime | None) -> Version | None:
    return counted_versions([bot], deadline)[bot.pk]


def is_late(version: Version | None, deadline: datetime | None) -> bool:
    """A house bot is never late: it gets new versions when the site is upgraded."""
    return bool(version and deadline and not version.is_house and version.created_at > deadline)


def of_counted_version(field: str) -> Case:
    """For a query of a ladder's entries: a field of the version that counts."""
    late = Q(
        player__bot__current__created_at__gt=F("ladder__upload_deadline"),
        player__bot__current__is_house=False,
    )
    earlier = _played().filter(
        bot=OuterRef("player"), created_at__lte=OuterRef("ladder__upload_deadline")
    )
    return Case(
        When(late, then=Subquery(earlier.values(field)[:1])),
        default=F(f"player__bot__current__{field}"),
    )


def _played() -> QuerySet[Version]:
    """Versions that have taken over, the latest to do so first."""
    played = Version.objects.filter(status=Version.Status.READY, promotion=Promotion.AFTER_TRIAL)
    return played.order_by("-chosen_at", "-number")
