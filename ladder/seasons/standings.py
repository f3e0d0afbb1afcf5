"""Who is listed on a ladder, and in what order."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from ladder.accounts.models import Player
from ladder.seasons.models import Entry, Ladder
from ladder.seasons.upload_deadline import of_counted_version
from ladder.submissions.models import CANNOT_BE_LISTED, Bot

INACTIVE_AFTER = timedelta(days=30)
MAX_PLACES = 12  # a house bot is on nearly every ladder


def listed_entries(ladder: Ladder) -> QuerySet[Entry]:
    """The standings: ready bots, and people and remote bots who still play.

    The best come first, and those with no rated match last.
    """
    bot = Bot.objects.filter(pk=OuterRef("player"))
    cannot_play = bot.filter(CANNOT_BE_LISTED)
    is_active = Q(active_at__gt=timezone.now() - INACTIVE_AFTER)
    is_hosted = Exists(bot.filter(current__isnull=False))
    entries = ladder.entries.filter(is_active | is_hosted, ~Exists(cannot_play), has_left=False)
    if ladder.upload_deadline:
        counted = entries.alias(counted=of_counted_version("id"))
        entries = counted.filter(Q(counted__isnull=False) | ~is_hosted)
    return entries.order_by("-is_ranked", "-rating", "pk")


def ranked_entries(ladder: Ladder) -> QuerySet[Entry]:
    return listed_entries(ladder).filter(is_ranked=True)


def ranked_entries_of(player: Player) -> list[tuple[Entry, int | None]]:
    """The player's entries, each with its rank if it has one."""
    entries = with_players(player.entries.filter(has_left=False)).select_related("ladder")
    return [(e, rank(e.ladder, e)) for e in entries.order_by("ladder")[:MAX_PLACES]]


def with_players(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    return entries.select_related("player__bot__current", "player__bot__owner").defer(
        "player__bot__current__log", "player__bot__current__error"
    )


def search(entries: QuerySet[Entry], text: str = "", kind: str = "") -> QuerySet[Entry]:
    """Filter by part of a player's or an owner's name, and by kind of player."""
    if text:
        named = Player.objects.filter(name__icontains=text).values("pk")
        owned = Bot.objects.filter(owner__in=named).values("pk")
        entries = entries.filter(player__in=named.union(owned))
    return entries.filter(player__kind=kind) if kind else entries


def rank(ladder: Ladder, entry: Entry) -> int | None:
    """The entry's rank, if it is listed and ranked."""
    return _position(ranked_entries(ladder), entry)


def ranks(ladder: Ladder, entries: Sequence[Entry]) -> dict[int, int]:
    """The rank in the whole standings of each of these entries that has one, by its id."""
    return positions(ranked_entries(ladder), entries)


def positions(among: QuerySet[Entry], entries: Sequence[Entry]) -> dict[int, int]:
    """The position of each of these entries in a list that is sorted by rating, by its id."""
    if len(entries) < 2:
        return {entry.pk: place for entry in entries if (place := _position(among, entry))}
    wanted = {entry.pk: entry.rating for entry in entries}
    above = among.filter(Q(rating__gte=min(wanted.values())) | Q(pk__in=wanted))
    ids = above.values_list("pk", flat=True)
    return {pk: place for place, pk in enumerate(ids, 1) if pk in wanted}


def _position(among: QuerySet[Entry], entry: Entry) -> int | None:
    above = Q(rating__gt=entry.rating) | Q(rating=entry.rating, pk__lt=entry.pk)
    found = among.filter(above | Q(pk=entry.pk)).aggregate(
        rank=Count("*"), own=Count("pk", filter=Q(pk=entry.pk))
    )
    return found["rank"] if found["own"] else None
