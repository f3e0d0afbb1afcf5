"""Keeping each season's strengths up to date with its ledger."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from datetime import timedelta

from django.db import transaction
from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery, Sum
from django.utils import timezone

from ladder.ratings import bradley_terry, ledger
from ladder.ratings.models import Fit, LedgerRow, Strength
from ladder.seasons.models import STARTING_RATING, Entry, Season

MIN_INTERVAL = timedelta(seconds=15)
INTERVAL_FACTOR = 20  # so that a large season's fit takes at most a twentieth of one worker
LOST_AFTER = timedelta(minutes=5)

Contender = tuple[int, int | None]  # an entry's id, and its version's


def claim_stale_seasons() -> list[int]:
    """The seasons to fit now. Each is returned once, until it is fitted or the task is lost."""
    now = timezone.now()
    rows = LedgerRow.objects.filter(ladder=OuterRef("ladder")).order_by("-number")
    seasons = Season.objects.alias(last=Subquery(rows.values("number")[:1]))
    stale = seasons.filter(
        Q(fit=None, last__isnull=False)
        | Q(closed=False, fit__through__lt=F("last"), fit__next_at__lte=now)
        | Q(closed=True, fit__is_final=False, fit__next_at__lte=now)
    )
    ids = list(stale.values_list("pk", flat=True))
    for pk in ids:
        Fit.objects.update_or_create(season_id=pk, defaults={"next_at": now + LOST_AFTER})
    return ids


def refit_strengths(season: Season) -> None:
    started = time.monotonic()
    last = ledger.last_number(season.ladder)
    strengths = _fitted(season, season.ledger.filter(number__lte=last))
    wait = max(MIN_INTERVAL, INTERVAL_FACTOR * timedelta(seconds=time.monotonic() - started))
    progress = {"through": last, "is_final": season.closed, "next_at": timezone.now() + wait}
    with transaction.atomic():
        Fit.objects.update_or_create(season=season, defaults=progress)  # which also locks it
        season.strengths.all().delete()
        Strength.objects.bulk_create(strengths, batch_size=1000)


def of_versions(season: Season, versions: Mapping[int, int | None]) -> dict[int, Strength]:
    """Given a version's id for each entry's id, return that version's strength for each."""
    strengths = _with_version_number(season.strengths.filter(entry__in=versions))
    return {s.entry_id: s for s in strengths if s.version_id == versions[s.entry_id]}


def in_open_season(entry: Entry) -> QuerySet[Strength]:
    return _with_version_number(entry.strengths.filter(season__closed=False))


def _with_version_number(strengths: QuerySet[Strength]) -> QuerySet[Strength]:
    return strengths.annotate(version_number=F("version__number"))


def _fitted(season: Season, rows: QuerySet[LedgerRow]) -> list[Strength]:
    numbers: dict[Contender, int] = defaultdict(lambda: len(numbers))
    meetings = [
        bradley_terry.Meetings(numbers[entry, version], numbers[other, its_version], count, scored)
        for entry, version, other, its_version, count, scored in _meetings(rows)
    ]
    if not meetings:
        return []
    played: Counter[int] = Counter()
    for first, second, matches, _ in meetings:
        played.update({first: matches, second: matches})
    elos, margins = bradley_terry.fit(len(numbers), meetings)
    return [
        Strength(
            season=season,
            entry_id=entry,
            version_id=version,
            elo=STARTING_RATING + float(elos[number]),
            margin=float(margins[number]),
            matches=played[number],
        )
        for (entry, version), number in numbers.items()
    ]


def _meetings(
    rows: QuerySet[LedgerRow],
) -> Iterable[tuple[int, int | None, int, int | None, int, float]]:
    one_per_match = ledger.unvoided(rows).filter(entry__lt=F("opponent"))
    pairs = one_per_match.values_list("entry", "version", "opponent", "opponent_version")
    return pairs.annotate(Count("pk"), Sum("score"))
