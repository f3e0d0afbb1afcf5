"""Playing a comparison a few matches at a time, until its test decides."""

import msgspec
from django.conf import settings
from django.db import transaction

from ladder.accounts.models import Account
from ladder.comparisons.models import MAX_MATCHES, Comparison
from ladder.matches import records
from ladder.matches.creation import Terms, queue_match
from ladder.matches.models import Match
from ladder.refusals import Forbidden, Refusal, check_daily_quota
from ladder.submissions.lifecycle import check_ready
from ladder.submissions.models import Version
from ladder.workers.fleet import Fleet

MAX_UNFINISHED = 2  # matches, so that a comparison can't fill the queue
MAX_ABORTED = 3


@transaction.atomic
def start_comparison(owner: Account, a: Version, b: Version, variant: str) -> Comparison:
    """Compare one of the owner's versions with another of theirs, or with a house bot."""
    if not (a.bot.belongs_to(owner) and (b.bot.belongs_to(owner) or b.is_house)):
        raise Forbidden("not-yours", "Compare a version of yours with another, or a house bot.")
    check_ready(a)
    check_ready(b)
    Fleet().check_can_play(a.runtime, b.runtime)
    owner.lock()
    if running := owner.comparisons.filter(is_over=False).first():
        raise Refusal("busy", f"You are still comparing {running}. Wait for it, or stop it.")
    check_daily_quota(owner.comparisons.all(), settings.ARENA_COMPARISONS_PER_DAY, "comparisons")
    comparison = Comparison.objects.create(owner=owner, a=a, b=b, variant=variant)
    _queue_more_matches(comparison)
    return comparison


def stop_comparison(comparison: Comparison) -> None:
    comparison.is_over = True
    comparison.save(update_fields=["is_over"])


def advance_after(match: Match) -> None:
    if hasattr(match, "for_comparison"):
        _advance(match.for_comparison.comparison_id)


@transaction.atomic
def _advance(comparison_id: int) -> None:
    locked = Comparison.objects.select_for_update(of=["self"], no_key=True)
    if comparison := locked.filter(pk=comparison_id, is_over=False).first():
        _count_results(comparison)
        if not comparison.is_over:
            _queue_more_matches(comparison)


def _count_results(comparison: Comparison) -> None:
    """Count matches in the order they were created. Finishing order would favour short ones."""
    tally = comparison.tally
    for link in comparison.matches.filter(is_counted=False).select_related("match").order_by("pk"):
        record = records.full_record(link.match)
        if record.result is None or tally.decided:
            break
        tally.add(record.result, len(record.rounds), link.seat_of_a)
        link.is_counted = True
        link.save(update_fields=["is_counted"])
    ended = comparison.matches.filter(is_counted=True).count()
    comparison.stored_tally = msgspec.to_builtins(tally)
    comparison.is_over = (
        tally.decided or ended >= MAX_MATCHES or ended - tally.matches >= MAX_ABORTED
    )
    comparison.save(update_fields=["stored_tally", "is_over"])


def _queue_more_matches(comparison: Comparison) -> None:
    made = comparison.matches.count()
    room = MAX_UNFINISHED - comparison.matches.filter(match__finished_at=None).count()
    for number in range(made, min(made + room, MAX_MATCHES)):
        versions = (comparison.b, comparison.a) if number % 2 else (comparison.a, comparison.b)
        match = queue_match(Terms(comparison.variant), *versions, requested_by=comparison.owner_id)
        comparison.matches.create(match=match, seat_of_a=number % 2)
