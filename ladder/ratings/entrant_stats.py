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

SAMPLE = 100  # the latest matches, so that the statistics describe the bot as it is now
HISTORY = 1000
RIVALS = 50
HEAD_TO_HEAD_MATCHES = 2000  # the latest, so that a busy bot's page doesn't get slower over time
WORST_LOSSES = 5


class HistoryPoint(NamedTuple):
    """A ledger row for the chart. Tuples instead of models save a fifth of the page's time."""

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
    # Rows instead of models save a quarter of the API request's time.
    rows = seats.values_list(
        *("match", "player", "number", "points", "cpu_seconds"),
        *("match__rounds", "match__winner", "match__cause"),
        named=True,
    )
    own = [seat for seat in rows if seat.player == entry.player_id]
    other = {seat.match: seat for seat in rows if seat.player != entry.player_id}
    rounds = sum(seat.match__rounds for seat in own) or 1
    lost = [seat for seat in own if seat.match__winner == 1 - seat.number]
    # Forfeits first, and then the widest margins.
    by_severity = sorted(lost, key=lambda s: (not s.match__cause, s.points - other[s.match].points))
    worst = [(seat, other[seat.match]) for seat in by_severity[:WORST_LOSSES]]
    players = Player.objects.in_bulk([winner.player for _, winner in worst])
    return Statistics(
        matches=len(own),
        points_a_round=sum(seat.points for seat in own) / rounds,
        conceded_a_round=sum(seat.points for seat in other.values()) / rounds,
        mean_cpu_seconds=sum(seat.cpu_seconds for seat in own) / (len(own) or 1),
        most_cpu_seconds=max((seat.cpu_seconds for seat in own), default=0),
        forfeits=dict(Counter(s.match__cause for s in lost if s.match__cause).most_common()),
        worst_losses=[
            Loss(seat.match, players[winner.player], seat.points, winner.points, seat.match__cause)
            for seat, winner in worst
        ],
    )
