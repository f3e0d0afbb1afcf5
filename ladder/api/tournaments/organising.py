"""The actions that only a tournament's organiser may take."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import permissions
from rest_framework.request import Request
from rest_framework.response import Response

from ladder.api.authentication import account_of
from ladder.api.paging import OnePage
from ladder.api.tournaments import serializers
from ladder.api.tournaments.views import InTournament
from ladder.api.views import validated_body
from ladder.tournaments import entering, line_up, organising, preconditions
from ladder.tournaments.models import Pairing, Tournament

no_body_schema = extend_schema(request=None, responses={204: None})


class EnterLadder(InTournament[Tournament]):
    @extend_schema(request=serializers.EnterLadderSerializer, responses={204: None})
    def post(self, request: Request, id: int) -> Response:
        """Enter everyone in the ladder's standings. Only its owner can enter its people."""
        body = validated_body(serializers.EnterLadderSerializer, request)
        entering.enter_ladder(self.tournament, account_of(request), **body)
        return Response(status=204)


class LineUp(InTournament[Tournament]):
    permission_classes = [permissions.IsAuthenticated]
    pagination_class = OnePage
    filter_backends = []

    @extend_schema(responses=serializers.LineSerializer(many=True))
    def get(self, request: Request, id: int) -> Response:
        """Who would play as what if it started now."""
        tournament = self.own_tournament()
        preconditions.check_upcoming(tournament)
        lines = line_up.lines_of(tournament)
        return self.get_paginated_response(
            [serializers.LineSerializer(line).data for line in lines]
        )


class Start(InTournament[Tournament]):
    @no_body_schema
    def post(self, request: Request, id: int) -> Response:
        """Close registration and start now."""
        organising.start_now(self.own_tournament())
        return Response(status=204)


class Cancel(InTournament[Tournament]):
    @no_body_schema
    def post(self, request: Request, id: int) -> Response:
        """End it with no winner, and call off the matches under way. Results so far are kept."""
        organising.cancel(self.own_tournament())
        return Response(status=204)


class HeldPairing(InTournament[Pairing]):
    def get_object(self) -> Pairing:
        pairings = self.own_tournament().pairings
        return get_object_or_404(pairings, round=self.kwargs["round"], board=self.kwargs["board"])


class Replay(HeldPairing):
    @no_body_schema
    def post(self, request: Request, id: int, round: int, board: int) -> Response:
        """Play the aborted match of a `held` pairing again."""
        organising.replay(self.get_object())
        return Response(status=204)


class LetStand(HeldPairing):
    @no_body_schema
    def post(self, request: Request, id: int, round: int, board: int) -> Response:
        """Go on without the aborted match of a `held` pairing, as would happen at its deadline."""
        organising.let_stand(self.get_object())
        return Response(status=204)
