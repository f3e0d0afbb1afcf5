"""Routes about matches: the list, one match, and its logs."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import generics, serializers
from rest_framework.request import Request

from ladder.accounts.models import Player
from ladder.api.fields import Name, PageUrl
from ladder.matches import logs
from ladder.matches.models import Match, Seat
from ladder.matches.search import MatchFilter


class SeatSerializer(serializers.ModelSerializer[Seat]):
    name = Name(source="player")
    kind = serializers.ChoiceField(Player.Kind.choices, source="player.kind")
    version = serializers.IntegerField(source="version.number", allow_null=True)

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
    ladder = serializers.CharField(source="for_ladder.ladder.slug", allow_null=True)
    tournament = serializers.IntegerField(source="for_tournament.tournament_id", allow_null=True)
    players = SeatSerializer(source="seats", many=True)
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
    def get_result(self, match: Match) -> dict[str, Any] | None:
        if not match.has_ended:
            return None
        scores = [seat.points for seat in match.seats.all()]
        forfeit = {"cause": match.cause, "detail": match.detail} if match.cause else {}
        return {"winner": match.winner, "scores": scores, "reason": match.reason} | forfeit


class MatchView(generics.GenericAPIView[Match]):
    queryset = Match.objects.with_players().prefetch_related("for_ladder__ladder", "for_tournament")
    serializer_class = MatchSerializer


class Matches(MatchView, generics.ListAPIView[Match]):
    """Matches, newest first."""

    filterset_class = MatchFilter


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
