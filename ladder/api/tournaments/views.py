"""Creating a tournament, entering it, and reading its results."""

from typing import Any, TypeVar

from django.db.models import Model, QuerySet, prefetch_related_objects
from django.shortcuts import get_object_or_404
from django.utils.functional import cached_property
from django.utils.http import content_disposition_header
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import generics
from rest_framework.request import Request
from rest_framework.response import Response

from ladder.accounts.models import Player
from ladder.api.authentication import account_of
from ladder.api.paging import OldestFirst, OnePage
from ladder.api.tournaments import serializers
from ladder.api.views import serialized_response, validated_body
from ladder.tournaments import entering, organising, preconditions
from ladder.tournaments.models import Entrant, Pairing, Tournament
from ladder.tournaments.results import Results

M = TypeVar("M", bound=Model)


class TournamentFilter(filters.FilterSet):  # type: ignore[misc]
    organiser = filters.CharFilter("organiser__name", "iexact")
    ladder = filters.CharFilter("ladder__slug")
    player = filters.CharFilter("entrants__player__name", "iexact")

    class Meta:
        model = Tournament
        fields = ["phase", "format"]


class InTournament(generics.GenericAPIView[M]):
    """A view of something in the tournament that the address names."""

    @cached_property
    def tournament(self) -> Tournament:
        return get_object_or_404(Tournament.objects.with_names(), pk=self.kwargs["id"])

    @cached_property
    def results(self) -> Results:
        return Results(self.tournament)

    def own_tournament(self) -> Tournament:
        preconditions.check_organiser(self.request.user, self.tournament)
        return self.tournament

    def get_serializer_context(self) -> dict[str, Any]:
        return {**super().get_serializer_context(), "sides": lambda p: self.results.sides(p)}


class Tournaments(generics.ListAPIView[Tournament]):
    queryset = Tournament.objects.with_names()
    serializer_class = serializers.TournamentSerializer
    filterset_class = TournamentFilter

    @extend_schema(responses={201: serializers.TournamentSerializer})
    def post(self, request: Request) -> Response:
        """Announce a tournament, as its organiser."""
        new = validated_body(serializers.TournamentSerializer, request)
        qualifiers = new.pop("qualifiers", None)
        inherited = organising.inherited_from(new.get("follows") or new.get("ladder"))
        if "variant" in new and new["variant"] != inherited.get("variant"):
            inherited.pop("rules", None)  # they are changes to another variant
        draft = Tournament(organiser=account_of(request), **inherited | new)
        created = organising.create_tournament(draft, qualifiers)
        return serialized_response(self, self.get_queryset().get(pk=created.pk), 201)


class OneTournament(InTournament[Tournament], generics.RetrieveAPIView[Tournament]):
    serializer_class = serializers.TournamentSerializer

    def get_object(self) -> Tournament:
        return self.tournament

    @extend_schema(request=serializers.TournamentChangeSerializer)
    def patch(self, request: Request, id: int) -> Response:
        """Change its settings, until it starts."""
        tournament = self.own_tournament()
        changes = validated_body(serializers.TournamentChangeSerializer, request)
        organising.update_tournament(tournament, changes)
        return serialized_response(self, tournament)


class Entrants(InTournament[Entrant], generics.ListAPIView[Entrant]):
    queryset = Entrant.objects.none()
    serializer_class = serializers.EntrantSerializer
    pagination_class = OldestFirst

    def get_queryset(self) -> QuerySet[Entrant]:
        return self.tournament.entrants.with_players()

    @extend_schema(request=serializers.EnterSerializer, responses={204: None})
    def post(self, request: Request, id: int) -> Response:
        """Enter all of the named or, if one is refused, none. Entering again is harmless."""
        names = validated_body(serializers.EnterSerializer, request)["names"]
        entering.enter(self.tournament, names, account_of(request))
        return Response(status=204)


class OneEntrant(InTournament[Entrant], generics.RetrieveAPIView[Entrant]):
    serializer_class = serializers.EntrantSerializer

    def get_object(self) -> Entrant:
        named = Player.objects.named(self.kwargs["name"])
        return get_object_or_404(self.tournament.entrants.with_players(), player__in=named)

    def delete(self, request: Request, id: int, name: str) -> Response:
        """Withdraw. The organiser may remove anyone. Results so far stand."""
        entering.leave(self.tournament, self.get_object().player.name, account_of(request))
        return Response(status=204)


class Standings(InTournament[Any]):
    serializer_class = serializers.TournamentStandingSerializer
    pagination_class = OnePage
    filter_backends = []

    @extend_schema(responses=serializers.TournamentStandingSerializer(many=True))
    def get(self, request: Request, id: int) -> Response:
        """Best first. They are empty until the start."""
        return self.get_paginated_response(
            self.get_serializer(self.results.standings, many=True).data
        )


class Pairings(InTournament[Pairing], generics.ListAPIView[Pairing]):
    queryset = Pairing.objects.none()
    serializer_class = serializers.PairingSerializer
    pagination_class = OldestFirst
    filterset_fields = ["round", "stage"]

    def get_queryset(self) -> QuerySet[Pairing]:
        return self.tournament.pairings.prefetch_related("matches")


class WholeResults(InTournament[Any]):
    serializer_class = serializers.TournamentResultsSerializer

    def get(self, request: Request, id: int) -> Response:
        """The tournament, its entrants, its standings and every pairing, as one download."""
        prefetch_related_objects(self.results.pairings, "matches")
        response = serialized_response(self, self.results)
        disposition = content_disposition_header(True, f"tournament-{id}.json")
        response["Content-Disposition"] = disposition or ""
        return response
