"""Founding a ladder, and changing one."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.text import slugify

from games.russian_bank import VARIANTS
from ladder.accounts import names
from ladder.refusals import Forbidden, Refusal
from ladder.seasons.models import Admits, Entry, Ladder, Season
from ladder.submissions.models import Bot

DEFAULT_SEASON_DAYS = 90


def install_defaults() -> None:
    """Make sure that each variant has its ladder, and that new house bots are on every ladder."""
    for slug, variant in VARIANTS.items():
        if not Ladder.objects.filter(slug=slug).exists():
            terms = {"season_days": DEFAULT_SEASON_DAYS, "admits_remote": True}
            found(Ladder(slug=slug, name=variant.title, variant=slug, **terms))
    for ladder in Ladder.objects.all():
        _seat_house_bots(ladder)


@transaction.atomic
def found(ladder: Ladder) -> Ladder:
    """Save a new ladder and open its first season."""
    if ladder.owner:
        names.lock(ladder.owner)
        limit = settings.ARENA_LADDERS_PER_ACCOUNT
        if ladder.owner.ladders.count() >= limit:
            raise Refusal("too-many-ladders", f"An account has at most {limit} ladders.")
    ladder.slug = (ladder.slug or slugify(ladder.name)[:50] or get_random_string(8)).lower()
    try:
        with transaction.atomic():
            ladder.save()
    except IntegrityError:
        raise Refusal(
            "slug-taken", f"Another ladder has the address {ladder.slug}. Choose another."
        ) from None
    open_season(ladder, 1)
    _seat_house_bots(ladder)
    return ladder


@transaction.atomic
def amend(ladder: Ladder) -> None:
    """Save changes to a ladder, and bring its entrants into line with them."""
    welcome = _welcomes_house_bots(ladder)
    if welcome != _welcomes_house_bots(Ladder.objects.get(pk=ladder.pk)):
        ladder.entries.filter(player__in=Bot.objects.filter(owner=None)).update(
            has_left=not welcome
        )
    ladder.save()
    if ladder.admits != Admits.BOTH:
        shut_out = "person" if ladder.admits == Admits.BOTS else "bot"
        ladder.entries.filter(player__kind=shut_out).update(has_left=True)
    if not ladder.admits_remote:
        ladder.entries.filter(player__bot__is_remote=True).update(has_left=True)
    _seat_house_bots(ladder)


def check_owner(account: object, ladder: Ladder) -> None:
    if not ladder.belongs_to(account):
        raise Forbidden("not-yours", f"Only its owner can do that to {ladder}.")


def open_season(ladder: Ladder, number: int) -> Season:
    now = timezone.now()
    ends_at = now + timedelta(days=ladder.season_days) if ladder.season_days else None
    return Season.objects.create(ladder=ladder, number=number, starts_at=now, ends_at=ends_at)


def set_season_end(ladder: Ladder, ends_at: datetime | None) -> None:
    if ends_at and ends_at < timezone.now():
        raise Refusal("past-date", "The season's end must be in the future.")
    ladder.seasons.filter(closed=False).update(ends_at=ends_at)


def _seat_house_bots(ladder: Ladder) -> None:
    """Enter those that have never been on it. One that its owner took off stays off."""
    if _welcomes_house_bots(ladder):
        entries = (Entry(ladder=ladder, player=bot) for bot in Bot.objects.filter(owner=None))
        Entry.objects.bulk_create(entries, ignore_conflicts=True)


def _welcomes_house_bots(ladder: Ladder) -> bool:
    return ladder.has_house_bots and ladder.admits != Admits.PEOPLE
