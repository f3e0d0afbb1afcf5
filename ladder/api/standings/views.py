"""Reading ratings."""

from typing import Any

from django.db.models import F, QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import generics

from ladder.api.ladders.serializers import SeasonSerializer
from ladder.api.ladders.views import get_entry_or_404, get_ladder_or_404
from ladder.api.paging import ByNumber, ByRank, OnePage
from ladder.api.standings import serializers
from ladder.api.views import validated_query
from ladder.ratings import entrant_stats, ranking, strength
from ladder.ratings.models import LedgerRow, Strength
from ladder.seasons import standings
from ladder.seasons.models import Entry, FinalStanding, Season


@extend_schema_view(get=extend_schema(parameters=[serializers.SearchSerializer]))
class Standings(generics.ListAPIView[Entry]):
    """This season's standings, by rating. Those with no rated match have no `place`."""

    queryset = Entry.objects.none()
    serializer_class = serializers.StandingSerializer
    pagination_class = ByRank

    def get_queryset(self) -> QuerySet[Entry]:
        self.ladder = get_ladder_or_404(self.kwargs["slug"])
        self.terms = validated_query(serializers.SearchSerializer, self.request)
        # Unlike the page, the released API sorts and numbers everyone by rating.
        self.by_rating = standings.listed_entries(self.ladder).order_by("-rating", "pk")
        return standings.search(self.by_rating, **self.terms)

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        entries = super().paginate_queryset(queryset) or []
        if self.terms:
            positions, first_rank = standings.positions(self.by_rating, entries), None
        else:
            start = self.paginator.page.start_index()  # type: ignore[union-attr]
            positions = {entry.pk: position for position, entry in enumerate(entries, start)}
            best = next((entry for entry in entries if entry.is_ranked), None)
            first_rank = standings.rank(self.ladder, best) if best and start > 1 else 1
        rows = ranking.standings_rows(self.ladder, entries, first_rank)
        return [vars(row) | {"position": positions.get(row.entry.pk)} for row in rows]


class Ledger(generics.ListAPIView[LedgerRow]):
    """Every change to a rating on this ladder, oldest first, unrounded."""

    queryset = LedgerRow.objects.none()
    serializer_class = serializers.LedgerRowSerializer
    pagination_class = ByNumber

    def get_queryset(self) -> QuerySet[LedgerRow]:
        return self.rows().annotate(
            name=F("entry__player__name"),
            season_number=F("season__number"),
            version_number=F("version__number"),
        )

    def rows(self) -> QuerySet[LedgerRow]:
        return get_ladder_or_404(self.kwargs["slug"]).ledger.all()


class History(Ledger):
    """Every change to one entrant's rating, oldest first."""

    def rows(self) -> QuerySet[LedgerRow]:
        return get_entry_or_404(**self.kwargs).ledger.all()


class Seasons(generics.ListAPIView[Season]):
    queryset = Season.objects.none()
    serializer_class = SeasonSerializer
    pagination_class = ByNumber

    def get_queryset(self) -> QuerySet[Season]:
        return get_ladder_or_404(self.kwargs["slug"]).seasons.all()


class Final(generics.ListAPIView[FinalStanding]):
    """The frozen standings of a season that has ended."""

    queryset = FinalStanding.objects.none()
    serializer_class = serializers.FinalStandingSerializer
    pagination_class = ByRank

    def get_queryset(self) -> QuerySet[FinalStanding]:
        seasons = get_ladder_or_404(self.kwargs["slug"]).seasons
        season = get_object_or_404(seasons, number=self.kwargs["number"], closed=True)
        # Not a join, which the last page would pay for on every row before it.
        return season.standings.prefetch_related("player").order_by("rank")


class HeadToHead(generics.ListAPIView[Any]):
    """The entrant's record against the 50 whom it met most in its last 2,000 matches."""

    serializer_class = serializers.HeadToHeadSerializer
    pagination_class = OnePage
    filter_backends = []

    def get_queryset(self) -> Any:
        return entrant_stats.head_to_head(get_entry_or_404(**self.kwargs))


class Strengths(generics.ListAPIView[Strength]):
    """The strength of each of the entrant's versions in this season."""

    queryset = Strength.objects.none()
    serializer_class = serializers.StrengthSerializer

    def get_queryset(self) -> QuerySet[Strength]:
        return strength.in_open_season(get_entry_or_404(**self.kwargs))


class Figures(generics.RetrieveAPIView[Any]):
    """Points, CPU time, forfeits and worst losses, over the entrant's last 100 rated matches."""

    serializer_class = serializers.FiguresSerializer

    def get_object(self) -> entrant_stats.Statistics:
        return entrant_stats.statistics_of(get_entry_or_404(**self.kwargs))
