"""Making a match, and queueing one between two bots."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from django.db import transaction

from ladder.accounts.models import Player
from ladder.matches.models import Match, Seat
from ladder.submissions.models import Version
from ladder.workers import leases, queues

USUAL_TARGET = 300
MIN_TARGET = 30  # on a ladder or in a tournament
MAX_TARGET = 1000


@dataclass(frozen=True)
class Terms:
    """What a match is played under."""

    variant: str
    target: int | None = USUAL_TARGET
    stop_calls: bool = False
    limits: dict[str, Any] = field(default_factory=dict)


class Fixture(NamedTuple):
    """Two versions that are to play each other, `first` in seat 0."""

    terms: Terms
    first: Version
    second: Version


def queue_match(
    terms: Terms, first: Version, second: Version, *, requested_by: int | None = None
) -> Match:
    """`requested_by` is the id of the account that is waiting for it."""
    return queue_matches([Fixture(terms, first, second)], requested_by)[0]


@transaction.atomic
def queue_matches(fixtures: Sequence[Fixture], requested_by: int | None = None) -> list[Match]:
    """Have the workers play these. It takes two queries, however many there are."""
    matches = [
        Match(
            **asdict(terms),
            queue=queues.for_match(first.runtime, second.runtime),
            requested_by_id=requested_by,
        )
        for terms, first, second in fixtures
    ]
    leases.offer_all_new(matches)
    Seat.objects.bulk_create(
        seat
        for match, fixture in zip(matches, fixtures, strict=True)
        for seat in _seats(match, fixture.first, fixture.second)
    )
    return matches


@transaction.atomic
def create_match(terms: Terms, first: Player | Version, second: Player | Version) -> Match:
    """Make a match that no worker will claim, because it is played at a table."""
    match = Match.objects.create(**asdict(terms))
    Seat.objects.bulk_create(_seats(match, first, second))
    return match


def _seats(match: Match, *sitters: Player | Version) -> list[Seat]:
    return [
        Seat(match=match, number=number, player_id=sitter.bot_id, version=sitter)
        if isinstance(sitter, Version)
        else Seat(match=match, number=number, player=sitter)
        for number, sitter in enumerate(sitters)
    ]
