"""What an entrant's own page shows: its history, its rivals, and where it loses."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, F, Q, Subquery
from django.db.models.functions import Coalesce

from ladder.accounts.models import Player
from ladder.matches.models import Seat
from ladder.ratings.ledger import RESULT_COLUMNS, unvoided
from ladder.ratings.models import LedgerRow
from ladder.seasons.models import Entry

SAMPLE = 100  # the latest matches, so that the figures follow the bot as it is now
HISTORY = 1000
RIVALS = 50
HEAD_TO_HEAD_MATCHES = (
    2000  # the latest matches, so that a house bot's page costs the same in any year
)
WORST_LOSSES = 5


class HistoryPoint(NamedTuple):
    """A ledger row, with the numbers of its version and its season."""

    kind: str
    before: float
    after: float
    version: int | None
    season: int


@dataclass(frozen=True)
class HeadToHead:
    opponent: Player
    wins: int
    draws: int
    losses: int

    @property
    def matches(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def percent(self) -> float:
        return 100 * (self.wins + self.draws / 2) / self.matches


@dataclass(frozen=True)
class Loss:
    match_id: int
    opponent: Player
    points: int
    opponent_points: int
    cause: str


@dataclass(frozen=True)
class Statistics:
    matches: int
    points_a_round: float
    conceded_a_round: float
    mean_cpu_seconds: float
    most_cpu_seconds: float
    forfeits: dict[str, int]
    worst_losses: list[Loss]


class _Side(NamedTuple):
    """A seat, with what its match says of it. Models would take most of the page's time."""

    match_id: int
    player_id: int
    number: int
    points: int
    cpu_seconds: float
    rounds: int
    winner: int | None
    cause: str

    @property
    def lost(self) -> bool:
        return self.winner == 1 - self.number


def history(entry: Entry) -> list[HistoryPoint]:
    """The entrant's latest ledger rows, oldest first."""
    rows = entry.ledger.order_by("-number").values_list(
        "kind", "before", "after", "version__number", "season__number"
    )
    return [HistoryPoint(*row) for row in rows[:HISTORY]][::-1]


def head_to_head(entry: Entry) -> list[HeadToHead]:
    """The entrant's record against those it has met most, in this season or earlier ones."""
    oldest = entry.ledger.order_by("-number").values("number")[
        HEAD_TO_HEAD_MATCHES - 1 : HEAD_TO_HEAD_MATCHES
    ]
    latest = entry.ledger.filter(number__gte=Coalesce(Subquery(oldest), 0))
    counts = {name: Count("pk", filter=Q(score=score)) for score, name in RESULT_COLUMNS.items()}
    most_met = (
        unvoided(latest)
        .values_list("opponent")
        .annotate(**counts)
        .order_by((F("wins") + F("draws") + F("losses")).desc(), "opponent")[:RIVALS]
    )
    records = {opponent: results for opponent, *results in most_met}
    players = Player.objects.filter(entries__in=records).annotate(entry_id=F("entries"))
    rivals = {player.entry_id: player for player in players}
    return [HeadToHead(rivals[opponent], *results) for opponent, results in records.items()]


def statistics_of(entry: Entry) -> Statistics:
    """Over the entrant's latest rated matches."""
    rated = entry.ledger.filter(kind=LedgerRow.Kind.MATCH).order_by("-number")
    seats = Seat.objects.filter(match__in=rated.values("match")[:SAMPLE]).order_by("-match")
    of_its_match = ["match__rounds", "match__winner", "match__cause"]
    rows = seats.values_list("match", "player", "number", "points", "cpu_seconds", *of_its_match)
    sides = [_Side(*row) for row in rows]
    own = [side for side in sides if side.player_id == entry.player_id]
    other = {side.match_id: side for side in sides if side.player_id != entry.player_id}
    rounds = sum(side.rounds for side in own) or 1
    losses = [side for side in own if side.lost]
    return Statistics(
        matches=len(own),
        points_a_round=sum(side.points for side in own) / rounds,
        conceded_a_round=sum(side.points for side in other.values()) / rounds,
        mean_cpu_seconds=sum(side.cpu_seconds for side in own) / (len(own) or 1),
        most_cpu_seconds=max((side.cpu_seconds for side in own), default=0),
        forfeits=dict(Counter(side.cause for side in losses if side.cause).most_common()),
        worst_losses=_worst([(side, other[side.match_id]) for side in losses]),
    )


def _worst(losses: list[tuple[_Side, _Side]]) -> list[Loss]:
    """Of pairs of loser and winner: forfeits first, and then the widest margins."""
    losses.sort(key=lambda pair: (not pair[0].cause, pair[0].points - pair[1].points))
    worst = losses[:WORST_LOSSES]
    players = Player.objects.in_bulk([winner.player_id for _, winner in worst])
    return [
        Loss(loser.match_id, players[winner.player_id], loser.points, winner.points, loser.cause)
        for loser, winner in worst
    ]
