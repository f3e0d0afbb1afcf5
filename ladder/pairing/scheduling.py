"""The scheduler's tick: keep the workers supplied with ladder matches."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from random import Random

from django.conf import settings
from django.db import transaction
from django.db.models import Case, F, IntegerField, When
from django.db.models.functions import Coalesce, Least
from django.utils import timezone

from ladder.matches.models import Seat
from ladder.matches.seating import queue_match
from ladder.pairing.choice import Entrant, Field
from ladder.pairing.models import Rota
from ladder.pairing.shares import Shares, under_way
from ladder.seasons.models import Admits, Entry, Ladder, LadderMatch
from ladder.submissions.models import Bot, Version
from ladder.workers import queues
from ladder.workers.fleet import Fleet

Pair = tuple[Entrant, Entrant]


def pair_entrants() -> None:
    fleet = Fleet()
    shares = Shares(fleet)
    if shares.room <= 0:
        return
    ladders = Ladder.objects.filter(paused=False).exclude(admits=Admits.PEOPLE).in_bulk()
    can_play = cache(fleet.can_play)
    fields = {
        ladders[pk]: Field(entrants, Random(), can_play)
        for pk, entrants in _entrants(list(ladders)).items()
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
    first, second = (_playing_version(entrant) for entrant in pair)
    LadderMatch.objects.create(ladder=ladder, match=queue_match(ladder.terms, first, second))
    now = timezone.now()
    Rota.objects.bulk_create(
        [
            Rota(entry_id=e.id, paired_at=now, opponents=e.opponents, seat_balance=e.seat_balance)
            for e in sorted(pair, key=lambda e: e.id)
        ],
        update_conflicts=True,
        update_fields=["paired_at", "opponents", "seat_balance"],
        unique_fields=["entry"],
    )


def _playing_version(entrant: Entrant) -> Version:
    current = Entry.objects.filter(pk=entrant.id).values("player__bot__current")
    return Version.objects.defer("log", "error").get(pk__in=current)


def _entrants(ladder_ids: list[int]) -> dict[int, list[Entrant]]:
    """The bots that can be paired now, by ladder. Plain rows, as there may be many thousands."""
    now = timezone.now()
    seats = Seat.objects.filter(match__in=under_way().values("match"))
    pending = Counter(seats.values_list("match__for_ladder__ladder", "version"))
    this_season = F("wins") + F("draws") + F("losses")
    rows = Entry.objects.filter(
        ladder__in=ladder_ids,
        has_left=False,
        player__bot__state=Bot.State.ACTIVE,
        player__bot__current__isnull=False,
    ).values(
        "pk",
        "ladder",
        "rating",
        "rota__opponents",
        "rota__seat_balance",
        owner=F("player__bot__owner"),
        current=F("player__bot__current"),
        language=F("player__bot__current__language"),
        since=Coalesce("rota__paired_at", "joined_at"),
        played=Case(
            When(version=F("player__bot__current"), then=Least("version_matches", this_season)),
            default=0,
            output_field=IntegerField(),
        ),
    )
    entrants = defaultdict(list)
    for row in rows:
        entrant = Entrant(
            id=row["pk"],
            owner=row["owner"],
            rating=row["rating"],
            matches=row["played"] + pending[row["ladder"], row["current"]],
            waited=max(0, (now - row["since"]).total_seconds()),
            runtime=row["language"] if row["owner"] else queues.HOUSE,
            opponents=row["rota__opponents"] or [],
            seat_balance=row["rota__seat_balance"] or 0,
        )
        entrants[row["ladder"]].append(entrant)
    return entrants
