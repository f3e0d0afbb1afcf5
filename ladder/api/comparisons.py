"""Routes for comparing two versions of a bot."""

from typing import Any

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import generics, permissions, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ladder.accounts.models import NAME_LENGTH
from ladder.api.authentication import account_of
from ladder.api.fields import Name, PageUrl
from ladder.api.views import serialized_response, validated_body
from ladder.comparisons import series
from ladder.comparisons.models import Comparison
from ladder.matches.models import variant_choices
from ladder.submissions import lifecycle
from ladder.submissions.models import Version
from ladder.submissions.owners import find_bot


class SideSerializer(serializers.Serializer[Version]):
    bot = serializers.CharField(max_length=NAME_LENGTH)
    version = serializers.IntegerField(
        source="number", min_value=1, required=False, help_text="By default, the one that plays."
    )


class ComparisonSerializer(serializers.ModelSerializer[Comparison]):
    """The figures are from a's side."""

    url = PageUrl()
    a = SideSerializer()
    b = SideSerializer()
    variant = serializers.ChoiceField(variant_choices())
    wins = serializers.IntegerField(source="tally.wins", read_only=True)
    losses = serializers.IntegerField(source="tally.losses", read_only=True)
    draws = serializers.IntegerField(source="tally.draws", read_only=True)
    forfeits = serializers.IntegerField(source="tally.forfeits", read_only=True)
    elo = serializers.FloatField(source="tally.elo.value", read_only=True)
    strength = serializers.FloatField(
        source="tally.strength.value",
        read_only=True,
        help_text="The lead in Elo that the sentence gives. `elo` is from the wins alone.",
    )
    finding = Name(source="tally.finding", allow_null=True, help_text="a, b or equal, if decided.")
    sentence = serializers.CharField(read_only=True)

    class Meta:
        model = Comparison
        read_only_fields = ["is_over", "ending", "promoted"]
        exclude = ["owner", "stored_tally", "is_paired"]


class OwnComparisons(generics.GenericAPIView[Comparison]):
    queryset = Comparison.objects.none()
    serializer_class = ComparisonSerializer
    permission_classes = [permissions.IsAuthenticated]

    def get_queryset(self) -> QuerySet[Comparison]:
        return Comparison.objects.with_versions().filter(owner=account_of(self.request))


class Comparisons(OwnComparisons, generics.ListAPIView[Comparison]):
    @extend_schema(responses={201: ComparisonSerializer})
    def post(self, request: Request) -> Response:
        """Play two of one's versions, or one and a house bot, until a sequential test decides."""
        new = validated_body(ComparisonSerializer, request)
        a, b = _version(new["a"]), _version(new["b"])
        promote = new.get("promote", False)
        comparison = series.start_comparison(account_of(request), a, b, new["variant"], promote)
        return serialized_response(self, comparison, 201)


class OneComparison(OwnComparisons, generics.RetrieveAPIView[Comparison]):
    pass


class Stop(OwnComparisons):
    @extend_schema(request=None)
    def post(self, request: Request, pk: int) -> Response:
        """Stop a comparison, keeping what it has found so far."""
        comparison = self.get_object()
        series.stop_comparison(comparison)
        return serialized_response(self, comparison)


def _version(side: dict[str, Any]) -> Version:
    bot = find_bot(side["bot"])
    if "number" in side:
        return lifecycle.find_version(bot, side["number"])
    return lifecycle.playing_version(bot)


urlpatterns = [
    path("comparisons/", Comparisons.as_view(), name="comparisons"),
    path("comparisons/<int:pk>/", OneComparison.as_view(), name="comparison"),
    path("comparisons/<int:pk>/stop/", Stop.as_view(), name="stop-comparison"),
]
