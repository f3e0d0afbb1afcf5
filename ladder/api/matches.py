"""Routes about matches: the list, one match, and its logs."""

from typing import Any

from django.db.models import F, Prefetch, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import generics, serializers
from rest_framework.request import Request

from ladder.accounts.models import Player
from ladder.api.fields import Name, PageUrl
from ladder.api.paging import NewestFirst
from ladder.matches import logs
from ladder.matches.models import Match, Seat
from ladder.matches.search import PAGE_SIZE, MatchFilter


def described_matches() -> QuerySet[Match]:
    """What `MatchSerializer` takes. Names come as columns, since whole models would be slow."""
    seats = Seat.objects.annotate(
        name=F("player__name"), kind=F("player__kind"), its_version=F("version__number")
    )
    sides: Any = Prefetch("seats", seats, to_attr="sides")
    return Match.objects.prefetch_related(sides).annotate(
        ladder=F("for_ladder__ladder__slug"), tournament=F("for_tournament__tournament")
    )


class SeatSerializer(serializers.ModelSerializer[Seat]):
    name = Name()
    kind = serializers.ChoiceField(Player.Kind.choices)
    version = serializers.IntegerField(source="its_version", allow_null=True)

    class Meta:
        model = Seat
        fields = ["name", "kind", "version", "cpu_seconds"]


class ResultSerializer(serializers.Serializer[Any]):
    winner = serializers.IntegerField(allow_null=True)
    scores = serializers.ListField(child=serializers.IntegerField())
    reason = serializers.CharField()
    cause = serializers.CharField(required=False)
    detail = serializers.CharField(required=False)


class MatchSerializer(serializers.ModelSerializer[Match]):
    url = PageUrl()
    ladder = serializers.CharField(allow_null=True)
    tournament = serializers.IntegerField(allow_null=True)
    players = SeatSerializer(source="sides", many=True)
    result = serializers.SerializerMethodField()

    class Meta:
        model = Match
        fields = [
            "id",
            "url",
            "status",
            "variant",
            "target",
            "stop_calls",
            "ladder",
            "tournament",
            "players",
            "result",
            "rounds",
            "created_at",
            "finished_at",
        ]

    @extend_schema_field(ResultSerializer(allow_null=True))
    def get_result(self, match: Any) -> dict[str, Any] | None:
        if not match.has_ended:
            return None
        scores = [seat.points for seat in match.sides]
        forfeit = {"cause": match.cause, "detail": match.detail} if match.cause else {}
        return {"winner": match.winner, "scores": scores, "reason": match.reason} | forfeit


class MatchView(generics.GenericAPIView[Match]):
    queryset = described_matches()
    serializer_class = MatchSerializer


class MatchPages(NewestFirst):
    page_size = PAGE_SIZE


class Matches(MatchView, generics.ListAPIView[Match]):
    """Matches, newest first."""

    filterset_class = MatchFilter
    pagination_class = MatchPages


class OneMatch(MatchView, generics.RetrieveAPIView[Match]):
    pass


class Log(generics.GenericAPIView[Seat]):
    @extend_schema(responses={(200, "text/plain"): str})
    def get(self, request: Request, pk: int, seat: int) -> HttpResponse:
        """What a bot printed: for its owner, or for anyone if its source is published."""
        text = logs.text_for(get_object_or_404(Seat, match=pk, number=seat), request.user)
        return HttpResponse(text, "text/plain; charset=utf-8")


urlpatterns = [
    path("matches/", Matches.as_view(), name="matches"),
    path("matches/<int:pk>/", OneMatch.as_view(), name="match"),
    path("matches/<int:pk>/logs/<int:seat>/", Log.as_view(), name="match-log"),
]
