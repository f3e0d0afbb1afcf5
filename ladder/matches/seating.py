"""Making a match, and queueing one between two bots."""

from dataclasses import asdict, dataclass, field
from typing import Any

from django.db import transaction

from ladder.accounts.models import Player
from ladder.matches.models import Match, Seat
from ladder.submissions.models import Version
from ladder.workers import leases, queues

USUAL_TARGET = 300


@dataclass(frozen=True)
class Terms:
    """What a match is played under."""

    variant: str
    target: int | None = USUAL_TARGET
    stop_calls: bool = False
    limits: dict[str, Any] = field(default_factory=dict)


@transaction.atomic
def queue_match(terms: Terms, first: Version, second: Version) -> Match:
    """Have a worker play two versions against each other, `first` in seat 0."""
    match = Match(**asdict(terms))
    leases.offer_new(match, queues.for_match(first.runtime, second.runtime))
    _seat(match, first, second)
    return match


@transaction.atomic
def create_match(terms: Terms, first: Player | Version, second: Player | Version) -> Match:
    """Make a match that no worker will claim, because it is played at a table."""
    match = Match.objects.create(**asdict(terms))
    _seat(match, first, second)
    return match


def _seat(match: Match, *sitters: Player | Version) -> None:
    Seat.objects.bulk_create(
        Seat(match=match, number=number, player_id=sitter.bot_id, version=sitter)
        if isinstance(sitter, Version)
        else Seat(match=match, number=number, player=sitter)
        for number, sitter in enumerate(sitters)
    )
