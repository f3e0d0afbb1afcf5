"""What an entrant's own page shows: its history, its rivals, and where it loses."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count, F, Prefetch, Q

from ladder.accounts.models import Player
from ladder.matches.models import Seat
from ladder.ratings.models import LedgerRow
from ladder.seasons.models import Entry
from ladder.submissions.models import Version

SAMPLE = 200  # the latest matches, so that the figures follow the bot as it is now
HISTORY = 1000
RIVALS = 50
WORST_LOSSES = 5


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
class Figures:
    matches: int
    points_a_round: float
    conceded_a_round: float
    mean_cpu_seconds: float
    most_cpu_seconds: float
    forfeits: dict[str, int]
    worst_losses: list[Loss]


def history(entry: Entry) -> list[LedgerRow]:
    """The entrant's latest ledger rows, oldest first."""
    versions = Prefetch("version", Version.objects.only("number"))
    rows = entry.ledger.prefetch_related(versions, "season").order_by("-number")
    return list(rows[:HISTORY])[::-1]


def head_to_head(entry: Entry, opponent: Player | None = None) -> list[HeadToHead]:
    """The entrant's record against those it has met most, over all seasons."""
    voided = entry.ledger.filter(kind=LedgerRow.Kind.CORRECTION).values("match")
    rows = entry.ledger.filter(kind=LedgerRow.Kind.MATCH).exclude(match__in=voided)
    if opponent:
        rows = rows.filter(opponent__player=opponent)
    records = list(
        rows.values_list("opponent__player")
        .annotate(
            wins=Count("pk", filter=Q(score=1)),
            draws=Count("pk", filter=Q(score=0.5)),
            losses=Count("pk", filter=Q(score=0)),
        )
        .order_by(-(F("wins") + F("draws") + F("losses")), "opponent__player")[:RIVALS]
    )
    players = Player.objects.in_bulk([record[0] for record in records])
    return [HeadToHead(players[pk], wins, draws, losses) for pk, wins, draws, losses in records]


def figures(entry: Entry) -> Figures:
    """Over the entrant's latest rated matches."""
    rated = entry.ledger.filter(kind=LedgerRow.Kind.MATCH).order_by("-number")
    match_ids = list(rated.values_list("match", flat=True)[:SAMPLE])
    seats = list(Seat.objects.filter(match__in=match_ids).select_related("match", "player"))
    own = [seat for seat in seats if seat.player_id == entry.player_id]
    other = {seat.match_id: seat for seat in seats if seat.player_id != entry.player_id}
    rounds = sum(seat.match.rounds for seat in own) or 1
    losses = [_loss(seat, other[seat.match_id]) for seat in own if seat.score == 0]
    losses.sort(key=lambda loss: (not loss.cause, loss.points - loss.opponent_points))
    return Figures(
        matches=len(own),
        points_a_round=sum(seat.points for seat in own) / rounds,
        conceded_a_round=sum(seat.points for seat in other.values()) / rounds,
        mean_cpu_seconds=sum(seat.cpu_seconds for seat in own) / (len(own) or 1),
        most_cpu_seconds=max((seat.cpu_seconds for seat in own), default=0),
        forfeits=dict(Counter(seat.match.cause for seat in own if seat.forfeited).most_common()),
        worst_losses=losses[:WORST_LOSSES],
    )


def _loss(seat: Seat, winner: Seat) -> Loss:
    return Loss(seat.match_id, winner.player, seat.points, winner.points, seat.match.cause)
