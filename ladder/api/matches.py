"""Routes about matches: the list, one match, and its logs."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import F
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import generics, serializers
from rest_framework.request import Request

from bots.record import Result
from ladder.accounts.models import Player
from ladder.api.fields import Name, PageUrl
from ladder.api.paging import NewestFirst
from ladder.api.record_schema import serializer_for
from ladder.api.rules import RulesField
from ladder.matches import logs
from ladder.matches.models import Match, Seat
from ladder.matches.search import PAGE_SIZE, MatchFilter


def load_matches(ids: Sequence[int]) -> list[Match]:
    """Load matches for `MatchSerializer`, newest first.

    Seats are rows instead of models, saving a quarter of a list's time, and half at 1,000 rows.
    """
    matches = Match.objects.filter(pk__in=ids).annotate(
        ladder=F("for_ladder__ladder__slug"), tournament=F("for_tournament__tournament")
    )
    # Read before the seats, or a match that ends in between would have a result but no points.
    found = list(matches.order_by("-pk"))
    names = ["player__name", "player__kind", "version__number"]
    seats = Seat.objects.filter(match__in=ids)
    sides = defaultdict(list)
    for seat in seats.values_list("match", "points", "cpu_seconds", *names, named=True):
        sides[seat.match].append(seat)
    for match in found:
        vars(match)["sides"] = sides[match.pk]
    return found


class SeatSerializer(serializers.ModelSerializer[Seat]):
    name = Name(source="player__name")
    kind = serializers.ChoiceField(Player.Kind.choices, source="player__kind")
    version = serializers.IntegerField(source="version__number", allow_null=True)

    class Meta:
        model = Seat
        fields = ["name", "kind", "version", "cpu_seconds"]


class MatchSerializer(serializers.ModelSerializer[Match]):
    url = PageUrl()
    rules = RulesField(read_only=True)
    ladder = serializers.CharField(allow_null=True)
    tournament = serializers.IntegerField(allow_null=True)
    played_on_from = serializers.IntegerField(
        source="played_on_from_id",
        allow_null=True,
        help_text="The match whose first moves this one copied, if it was played on from a replay.",
    )
    players = SeatSerializer(source="sides", many=True)
    result = serializers.SerializerMethodField()

    class Meta:
        model = Match
        fields = [
            "id",
            "url",
            "status",
            "variant",
            "rules",
            "target",
            "stop_calls",
            "ladder",
            "tournament",
            "played_on_from",
            "players",
            "result",
            "rounds",
            "created_at",
            "finished_at",
        ]

    @extend_schema_field(serializer_for(Result)(allow_null=True))
    def get_result(self, match: Any) -> dict[str, Any] | None:
        if not match.has_ended:
            return None
        scores = [seat.points for seat in match.sides]
        forfeit = {"cause": match.cause, "detail": match.detail} if match.cause else {}
        return {"winner": match.winner, "scores": scores, "reason": match.reason} | forfeit


class MatchView(generics.GenericAPIView[Match]):
    queryset = Match.objects.only("pk")
    serializer_class = MatchSerializer


class MatchPages(NewestFirst):
    page_size = PAGE_SIZE


class Matches(MatchView, generics.ListAPIView[Match]):
    """Matches, newest first."""

    filterset_class = MatchFilter
    pagination_class = MatchPages

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        return load_matches([match.pk for match in super().paginate_queryset(queryset) or []])


class OneMatch(MatchView, generics.RetrieveAPIView[Match]):
    def get_object(self) -> Match:
        return load_matches([super().get_object().pk])[0]


class Log(generics.GenericAPIView[Seat]):
    @extend_schema(responses={(200, "text/plain"): str})
    def get(self, request: Request, pk: int, seat: int) -> HttpResponse:
        """What a bot printed: for its owner, or for anyone if its source is published."""
        text = logs.log_text_for(get_object_or_404(Seat, match=pk, number=seat), request.user)
        return HttpResponse(text, "text/plain; charset=utf-8")


urlpatterns = [
    path("matches/", Matches.as_view(), name="matches"),
    path("matches/<int:pk>/", OneMatch.as_view(), name="match"),
    path("matches/<int:pk>/logs/<int:seat>/", Log.as_view(), name="match-log"),
]
