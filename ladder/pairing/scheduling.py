"""The scheduler's tick: keep the workers supplied with ladder matches."""

from collections.abc import Iterator
from functools import cache, partial
from random import Random

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from ladder.matches.creation import Matchup, queue_matches
from ladder.pairing import remote
from ladder.pairing.entrants import entrants_by_ladder
from ladder.pairing.fair_share import FairShare
from ladder.pairing.first_match import queue_first_match
from ladder.pairing.matchmaking import Entrant, Field
from ladder.pairing.models import PairingHistory
from ladder.seasons import standings
from ladder.seasons.models import Admits, Entry, Ladder, LadderMatch
from ladder.seasons.suitability import why_unsuited
from ladder.seasons.upload_deadline import counted_version
from ladder.workers.fleet import Fleet

Pair = tuple[Entrant, Entrant]


def pair_entrants() -> None:
    fleet = Fleet()
    shares = FairShare(fleet)
    if shares.room <= 0:
        return
    ladders = Ladder.objects.filter(paused=False).exclude(admits=Admits.PEOPLE).in_bulk()
    can_play = cache(partial(remote.can_play, fleet))
    by_ladder = entrants_by_ladder(list(ladders), remote.free_entries(fleet), fleet.queues)
    fields = {ladders[pk]: Field(each, Random(), can_play) for pk, each in by_ladder.items()}
    eager = settings.ARENA_EAGER_MATCHES
    asking = {ladder: field.pairs(eager) for ladder, field in fields.items()}
    if chosen := list(_choose(asking, shares)):
        _create_matches(chosen)
    else:
        queue_first_match()


def _choose(
    asking: dict[Ladder, Iterator[Pair]], shares: FairShare
) -> Iterator[tuple[Ladder, Pair]]:
    while asking and shares.room > 0:
        ladder = min(asking, key=shares.used_by)
        if pair := next(asking[ladder], None):
            yield ladder, pair
            shares.charge(ladder)
        else:
            del asking[ladder]


@transaction.atomic
def _create_matches(chosen: list[tuple[Ladder, Pair]]) -> None:
    entrants = {entrant.id: entrant for _, pair in chosen for entrant in pair}
    entries = standings.with_players(Entry.objects.all()).in_bulk(entrants)
    links, hosted, matchups = [], [], []
    for ladder, pair in chosen:
        first, second = (entries[entrant.id].player.bot for entrant in pair)
        one, other = (counted_version(bot, ladder.upload_deadline) for bot in (first, second))
        if why_unsuited(ladder, one) or why_unsuited(ladder, other):
            continue  # a new version took over a moment ago
        if not (first.is_remote or second.is_remote):
            if one and other:  # unless the deadline has just been moved
                hosted.append(ladder)
                matchups.append(Matchup(ladder.terms, one, other))
        else:
            links.append((ladder, remote.open_remote_table(ladder.terms, first, second)))
    links += zip(hosted, queue_matches(matchups), strict=True)
    LadderMatch.objects.bulk_create(
        LadderMatch(ladder=ladder, match=match) for ladder, match in links
    )
    PairingHistory.objects.bulk_create(
        (_history_of(entrants[pk]) for pk in sorted(entrants)),  # or two schedulers could deadlock
        update_conflicts=True,
        update_fields=["paired_at", "opponents", "seat_balance"],
        unique_fields=["entry"],
    )


def _history_of(entrant: Entrant) -> PairingHistory:
    return PairingHistory(
        entry_id=entrant.id,
        paired_at=timezone.now(),
        opponents=entrant.opponents,
        seat_balance=entrant.seat_balance,
    )
