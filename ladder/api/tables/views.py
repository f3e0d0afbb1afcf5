"""Routes for looking at a table and playing at it."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework import generics
from rest_framework.request import Request
from rest_framework.response import Response

from ladder.accounts.models import Player
from ladder.api.authentication import HasToken, HasTokenOrReadOnly, player_of, upload_token_of
from ladder.api.tables.serializers import (
    ChallengeSerializer,
    EntrySerializer,
    MoveSerializer,
    NewTableSerializer,
    SinceSerializer,
    TableSerializer,
    TableStateSerializer,
    setup_of,
)
from ladder.api.views import serialized_response, validated_body, validated_query
from ladder.play import actions, challenges, rematches, states, stream_fan_out, tables
from ladder.play.models import Table
from ladder.refusals import Refusal
from ladder.submissions.owners import find_player


class Tables(generics.ListAPIView[Table]):
    """Your games that are under way."""

    queryset = Table.objects.none()
    serializer_class = TableSerializer
    permission_classes = [HasToken]

    def get_queryset(self) -> QuerySet[Table]:
        return Table.objects.unfinished().of(player_of(self.request)).with_players().defer("scene")

    @extend_schema(request=NewTableSerializer, responses={201: TableStateSerializer})
    @transaction.atomic
    def post(self, request: Request) -> Response:
        """Sit down to a game against a hosted bot."""
        new, player = validated_body(NewTableSerializer, request), player_of(request)
        setup, opponent = setup_of(new), find_player(new["opponent"])
        table = challenges.create_challenge(player, setup, opponent).table
        if table is None:
            raise Refusal("needs-challenge", "That opponent has to agree. POST to challenges/.")
        tables.arrive(table, player)
        return Response(states.current_state(table.pk, player), 201)


class TableView(generics.GenericAPIView[Table]):
    queryset = Table.objects.with_players().defer("scene")
    serializer_class: Any = TableStateSerializer
    permission_classes = [HasTokenOrReadOnly]

    def state(self, since: int = 0, status: int = 200) -> Response:
        state = states.current_state(self.kwargs["pk"], *viewers_of(self.request), since=since)
        return Response(state, status)


class OneTable(TableView):
    @extend_schema(parameters=[SinceSerializer])
    def get(self, request: Request, pk: int) -> Response:
        """The table, and its latest frames. `choices` is for the player whose turn it is."""
        self.get_object()
        return self.state(**validated_query(SinceSerializer, request))


class Events(TableView):
    queryset = Table.objects.with_players()

    @extend_schema(parameters=[SinceSerializer], responses={(200, "text/event-stream"): str})
    def get(self, request: Request, pk: int) -> HttpResponseBase:
        """Server-sent events: the table's state now, and after each change."""
        table, query = self.get_object(), validated_query(SinceSerializer, request)
        return stream_fan_out.stream_of(table, *viewers_of(request), **query)


class Arrive(TableView):
    @extend_schema(request=None)
    def post(self, request: Request, pk: int) -> Response:
        """Say that you are here. A game with a clock begins when both players are."""
        tables.arrive(self.get_object(), player_of(request))
        return self.state()


class Moves(TableView):
    @extend_schema(request=MoveSerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Play a move. If the table is no longer at `entry`, nothing is played: 409."""
        sent = validated_body(MoveSerializer, request)
        actions.move(self.get_object(), player_of(request), sent["move"], sent["entry"])
        return self.state(sent["entry"] + 1)


class Stop(TableView):
    @extend_schema(request=EntrySerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Call Stop. The opponent's moves since `entry` don't make the call stale."""
        entry = validated_body(EntrySerializer, request)["entry"]
        actions.call_stop(self.get_object(), player_of(request), entry)
        return self.state(entry + 1)


class Hint(TableView):
    @extend_schema(request=EntrySerializer, responses={202: TableStateSerializer})
    def post(self, request: Request, pk: int) -> Response:
        """Ask for a hint in a casual game against a bot. It appears in the state's `hint`."""
        entry = validated_body(EntrySerializer, request)["entry"]
        actions.ask_for_hint(self.get_object(), player_of(request), entry)
        return self.state(entry, status=202)


class TakeBack(TableView):
    @extend_schema(request=EntrySerializer)
    def post(self, request: Request, pk: int) -> Response:
        """Take back your last move in a casual game against a bot, if no card has turned up."""
        entry = validated_body(EntrySerializer, request)["entry"]
        actions.take_back(self.get_object(), player_of(request), entry)
        return self.state(entry)


class Resign(TableView):
    @extend_schema(request=None)
    def post(self, request: Request, pk: int) -> Response:
        actions.resign(self.get_object(), player_of(request))
        return self.state()


class Abort(TableView):
    @extend_schema(request=None)
    def post(self, request: Request, pk: int) -> Response:
        """End the game with no result, before your first move."""
        actions.abort(self.get_object(), player_of(request))
        return self.state()


class Rematch(TableView):
    serializer_class = ChallengeSerializer

    @extend_schema(request=None)
    def post(self, request: Request, pk: int) -> Response:
        """Offer a rematch, or accept the one on offer. Once it is agreed, it has a `table`."""
        challenge = rematches.offer_rematch(self.get_object(), player_of(request))
        return serialized_response(self, challenge)


def viewers_of(request: Request) -> list[Player]:
    """The token's player, or an empty list for a spectator with no token that can play."""
    return [player_of(request)] if request.auth and not upload_token_of(request) else []
