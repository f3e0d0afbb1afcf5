"""Routes for challenges and the lobby."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import generics
from rest_framework.request import Request
from rest_framework.response import Response

from ladder.api.authentication import HasToken, HasTokenOrReadOnly, player_of
from ladder.api.tables.serializers import (
    ChallengeSerializer,
    EntrySerializer,
    NewChallengeSerializer,
    SetupSerializer,
    setup_of,
)
from ladder.api.tables.views import viewers_of
from ladder.api.views import serialized_response, validated_body
from ladder.matches.models import Match
from ladder.play import challenges, rematches
from ladder.play.models import Challenge
from ladder.submissions.owners import find_player


class ChallengeView(generics.GenericAPIView[Challenge]):
    queryset = Challenge.objects.with_players()
    serializer_class = ChallengeSerializer
    permission_classes: Any = [HasTokenOrReadOnly]
    lookup_field = "code"


class Challenges(ChallengeView, generics.ListAPIView[Challenge]):
    """The open challenges from you and to you."""

    permission_classes = [HasToken]

    def get_queryset(self) -> QuerySet[Challenge]:
        return Challenge.objects.open().with_players().of(player_of(self.request))

    @extend_schema(request=NewChallengeSerializer, responses={201: ChallengeSerializer})
    def post(self, request: Request) -> Response:
        """Challenge a player, or make a link for a friend. A hosted bot accepts at once."""
        new = validated_body(NewChallengeSerializer, request)
        opponent = find_player(new["opponent"]) if "opponent" in new else None
        challenge = challenges.create_challenge(player_of(request), setup_of(new), opponent)
        return serialized_response(self, challenge, 201)


class Lobby(ChallengeView, generics.ListAPIView[Challenge]):
    """The challenges that anyone may accept."""

    def get_queryset(self) -> QuerySet[Challenge]:
        return Challenge.objects.open().with_players().filter(in_lobby=True)

    @extend_schema(request=SetupSerializer)
    def post(self, request: Request) -> Response:
        """Take an offer of this very game, or leave one. It lasts while you keep reading it."""
        setup = setup_of(validated_body(SetupSerializer, request))
        return serialized_response(self, challenges.seek_in_lobby(player_of(request), setup))


class OneChallenge(ChallengeView):
    def get(self, request: Request, code: str) -> Response:
        challenge = self.get_object()
        challenges.renew_lobby_offer(challenge, *viewers_of(request))
        return serialized_response(self, challenge)


class Accept(ChallengeView):
    @extend_schema(request=None)
    def post(self, request: Request, code: str) -> Response:
        challenge = challenges.accept_challenge(self.get_object(), player_of(request))
        return serialized_response(self, challenge)


class Decline(ChallengeView):
    @extend_schema(request=None)
    def post(self, request: Request, code: str) -> Response:
        challenge = self.get_object()
        challenges.decline_challenge(challenge, player_of(request))
        return serialized_response(self, challenge)


class Cancel(ChallengeView):
    @extend_schema(request=None)
    def post(self, request: Request, code: str) -> Response:
        challenge = self.get_object()
        challenges.cancel_challenge(challenge, player_of(request))
        return serialized_response(self, challenge)


class PlayOn(generics.GenericAPIView[Match]):
    queryset = Match.objects.with_players()
    permission_classes = [HasToken]

    @extend_schema(request=EntrySerializer, responses={201: ChallengeSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Play on casually from where a finished match stood after `entry` entries."""
        entry = validated_body(EntrySerializer, request)["entry"]
        challenge = rematches.play_on(self.get_object(), entry, player_of(request))
        return Response(ChallengeSerializer(challenge, context={"request": request}).data, 201)
