"""Ending a season on its date, and starting the next."""

from django.db import transaction
from django.utils import timezone

from ladder.ratings import elo, ledger, rescaling
from ladder.ratings.models import LedgerRow
from ladder.seasons import house_entries, ladders, standings
from ladder.seasons.models import Entry, FinalStanding, Ladder, Season


def end_due_seasons() -> None:
    for season in Season.objects.filter(closed=False, ends_at__lte=timezone.now()):
        end_season(season)


@transaction.atomic
def end_season(season: Season) -> None:
    """A match that is still being played counts in the next season."""
    ladder = season.ladder
    ladder.lock()
    ladder.refresh_from_db()
    # Check the end date again, since the owner may have just postponed it.
    unchanged = Season.objects.filter(pk=season.pk, closed=False, ends_at=season.ends_at)
    if not unchanged.update(closed=True):
        return
    final = enumerate(standings.with_players(standings.listed_entries(ladder)), 1)
    FinalStanding.objects.bulk_create(_final_standing(season, rank, entry) for rank, entry in final)
    ladders.open_season(ladder, season.number + 1)
    if house_entries.why_not_anchored(ladder):
        _pull_towards_start(ladder)
    else:
        rescaling.rescale_ladder(ladder)
    ladder.entries.update(wins=0, draws=0, losses=0, cpu_seconds=0, recent=[])


def _final_standing(season: Season, rank: int, entry: Entry) -> FinalStanding:
    return FinalStanding(
        season=season,
        rank=rank,
        player=entry.player,
        rating=entry.rating,
        wins=entry.wins,
        draws=entry.draws,
        losses=entry.losses,
        is_provisional=entry.is_provisional,
        is_ranked=entry.is_ranked,
    )


def _pull_towards_start(ladder: Ladder) -> None:
    house_entries.release_anchors(ladder)
    entries = list(ladder.entries.order_by("pk"))
    ledger.append_rows(ladder, [_carry_over(entry) for entry in entries])
    Entry.objects.bulk_update(entries, ["rating", "uncertainty"], batch_size=500)


def _carry_over(entry: Entry) -> LedgerRow:
    rating = elo.carried_over(entry.rating)
    uncertainty = elo.widen_uncertainty(entry.uncertainty, rating - entry.rating)
    return ledger.adjust_rating(entry, LedgerRow.Kind.SEASON, rating, uncertainty)
