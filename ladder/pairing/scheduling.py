"""The scheduler's tick: keep the workers supplied with ladder matches."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from random import Random

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from ladder.matches.seating import queue_match
from ladder.pairing import remote
from ladder.pairing.choice import Entrant, Field
from ladder.pairing.entrants import entrants_by_ladder
from ladder.pairing.models import Rota
from ladder.pairing.shares import Shares
from ladder.seasons.models import Admits, Ladder, LadderMatch
from ladder.submissions.models import Bot
from ladder.workers.fleet import Fleet

Pair = tuple[Entrant, Entrant]


def pair_entrants() -> None:
    fleet = Fleet()
    shares = Shares(fleet)
    if shares.room <= 0:
        return
    ladders = Ladder.objects.filter(paused=False).exclude(admits=Admits.PEOPLE).in_bulk()
    can_play = cache(partial(remote.can_play, fleet))
    fields = {
        ladders[pk]: Field(entrants, Random(), can_play)
        for pk, entrants in entrants_by_ladder(list(ladders), remote.free_entries(fleet)).items()
    }
    eager = settings.ARENA_EAGER_MATCHES
    asking = {ladder: field.pairs(eager, house=False) for ladder, field in fields.items()}
    _serve(asking, shares, lambda: shares.room)
    asking = {ladder: field.pairs(eager, house=True) for ladder, field in fields.items()}
    _serve(asking, shares, lambda: shares.room_for_house_bots)


def _serve(asking: dict[Ladder, Iterator[Pair]], shares: Shares, room: Callable[[], int]) -> None:
    while asking and room() > 0:
        ladder = min(asking, key=shares.used_by)
        if pair := next(asking[ladder], None):
            _queue(ladder, pair)
            shares.charge(ladder)
        else:
            del asking[ladder]


@transaction.atomic
def _queue(ladder: Ladder, pair: Pair) -> None:
    bots = Bot.objects.select_related("current").defer("current__log", "current__error")
    first, second = (bots.get(entries=entrant.id) for entrant in pair)
    if first.current and second.current:
        match = queue_match(ladder.terms, first.current, second.current)
    else:
        match = remote.seat(ladder.terms, first, second)
    LadderMatch.objects.create(ladder=ladder, match=match)
    Rota.objects.bulk_create(
        map(_rota, sorted(pair, key=lambda entrant: entrant.id)),
        update_conflicts=True,
        update_fields=["paired_at", "opponents", "seat_balance"],
        unique_fields=["entry"],
    )


def _rota(entrant: Entrant) -> Rota:
    return Rota(
        entry_id=entrant.id,
        paired_at=timezone.now(),
        opponents=entrant.opponents,
        seat_balance=entrant.seat_balance,
    )
