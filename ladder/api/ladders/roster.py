"""What only a ladder's owner can read: its people, their marks and their source."""

from typing import Any

from django.http import FileResponse, Http404, HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics, permissions
from rest_framework.request import Request
from rest_framework.response import Response

from ladder.accounts import introductions
from ladder.api.authentication import account_of
from ladder.api.ladders.serializers import MemberSerializer
from ladder.api.paging import OnePage
from ladder.api.views import serialized_response, validated_body
from ladder.http.csv_downloads import csv_response
from ladder.seasons import ladders, roster
from ladder.seasons.models import Ladder
from ladder.seasons.source_download import download_sources
from ladder.tournaments import marks


class ForOwner(generics.GenericAPIView[Any]):
    permission_classes = [permissions.IsAuthenticated]
    filter_backends = []

    def own_ladder(self) -> Ladder:
        return ladders.own_ladder(self.request.user, self.kwargs["slug"])


class People(ForOwner):
    serializer_class = MemberSerializer
    pagination_class = OnePage

    @extend_schema(responses=MemberSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Each person who is invited or entered, with the entrant that stands for them."""
        members = roster.members(self.own_ladder())
        return self.get_paginated_response(self.get_serializer(members, many=True).data)


class OnePerson(ForOwner):
    serializer_class = MemberSerializer

    def get_object(self) -> roster.Member:
        for member in roster.members(self.own_ladder()):
            if member.account.name.lower() == self.kwargs["name"].lower():
                return member
        raise Http404

    def patch(self, request: Request, slug: str, name: str) -> Response:
        """Correct a real name. The person can't change it again, unless it is made empty."""
        account = self.get_object().account
        if changes := validated_body(MemberSerializer, request):
            introductions.correct_real_name(account, account_of(request), **changes)
        return serialized_response(self, self.get_object())


class Marks(ForOwner):
    @extend_schema(
        parameters=[OpenApiParameter("decimal", enum=["point", "comma"], default="point")],
        responses={(200, "text/csv"): str},
    )
    def get(self, request: Request, slug: str) -> HttpResponse:
        """The owner's marks sheet, with a row for each person who is invited or entered."""
        return csv_response(request, f"{slug}-marks.csv", marks.rows(self.own_ladder()))


class Sources(ForOwner):
    @extend_schema(
        parameters=[OpenApiParameter("account", description="Only this person's.")],
        responses={(200, "application/zip"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, slug: str) -> FileResponse:
        """The source of the bots of those who have agreed, if the ladder `collects_source`."""
        return download_sources(self.own_ladder(), request.query_params.get("account", ""))
