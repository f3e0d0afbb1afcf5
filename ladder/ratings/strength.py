"""Keeping each season's strengths up to date with its ledger."""

import time
from collections.abc import Iterator, Mapping
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, FilteredRelation, Max, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from bots.evidence import CUT_SHORT
from bots.strength import Results
from ladder.ratings import ledger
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
    results: Results[Contender] = Results()
    for entry, version, other, its_version, score, reason, rounds, own, its in _matches(rows):
        pair = (entry, version), (other, its_version)
        results.add(*pair, score, (own, its), rounds, cut_short=reason in CUT_SHORT)
    ratings, anchored = _ratings(season)
    guesses = {each: ratings.get(each[0], STARTING_RATING) for each in results.players}
    anchors = {each: rating for each, rating in guesses.items() if each[0] in anchored}
    return [
        Strength(season=season, entry_id=entry, version_id=version, **fitted._asdict())
        for (entry, version), fitted in results.fit(anchors, guesses).items()
    ]


def _ratings(season: Season) -> tuple[dict[int, float], set[int]]:
    """Each entry's rating in this season, and the entries that were anchors.

    The ledger has them, as a season's last fit comes after the ratings have been carried over.
    """
    last_rows = season.ledger.values("entry").annotate(last=Max("pk")).values("last")
    rows = LedgerRow.objects.filter(pk__in=last_rows).values_list("entry", "after", "uncertainty")
    ratings = {entry: rating for entry, rating, _ in rows}
    return ratings, {entry for entry, _, doubt in rows if doubt == 0 and season.is_anchored}


def _matches(rows: QuerySet[LedgerRow]) -> Iterator[tuple[Any, ...]]:
    """Each match once, with the points of the row's entry and then those of its opponent."""
    one_per_match = ledger.unvoided(rows).filter(entry__lt=F("opponent"))
    with_seats = one_per_match.alias(
        own=FilteredRelation("match__seats", condition=Q(match__seats__player=F("entry__player"))),
        its=FilteredRelation(
            "match__seats", condition=Q(match__seats__player=F("opponent__player"))
        ),
    )
    return with_seats.values_list(
        *("entry", "version", "opponent", "opponent_version", "score"),
        *("match__reason", "match__rounds", "own__points", "its__points"),
    ).iterator(chunk_size=10_000)
