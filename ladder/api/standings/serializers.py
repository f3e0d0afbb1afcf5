"""Standings, ledger rows and statistics as JSON."""

from typing import Any

from rest_framework import serializers

from ladder.accounts.models import NAME_LENGTH, Player
from ladder.api.fields import Name
from ladder.ratings.models import LedgerRow, Strength
from ladder.seasons.models import FinalStanding


class SearchSerializer(serializers.Serializer[None]):
    search = serializers.CharField(
        source="text",
        max_length=NAME_LENGTH,
        required=False,
        help_text="Part of a name, or of an owner's.",
    )
    kind = serializers.ChoiceField(Player.Kind.choices, required=False)


class StrengthSerializer(serializers.ModelSerializer[Strength]):
    """A fit to the points of the season's matches, on the Elo scale, with its 95% interval."""

    version = serializers.IntegerField(source="version_number", allow_null=True)
    low = serializers.FloatField()
    high = serializers.FloatField()

    class Meta:
        model = Strength
        fields = ["version", "elo", "low", "high", "matches"]


class StandingSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(
        source="position", allow_null=True, help_text="By rating, among all who are listed."
    )
    place = serializers.IntegerField(
        source="rank",
        allow_null=True,
        help_text="The rank that the ladder's page shows. Null before a first rated match.",
    )
    name = Name(source="entry.player")
    kind = serializers.ChoiceField(Player.Kind.choices, source="entry.player.kind")
    owner = Name(source="entry.bot.owner", allow_null=True)
    remote = serializers.BooleanField(source="entry.is_remote")
    rating = serializers.FloatField(source="entry.rating")
    provisional = serializers.BooleanField(source="entry.is_provisional")
    anchor = serializers.BooleanField(
        source="entry.is_anchor", help_text="It is a house bot whose rating is fixed."
    )
    strength = StrengthSerializer(allow_null=True)
    matches = serializers.IntegerField(source="entry.matches", help_text="In this season.")
    wins = serializers.IntegerField(source="entry.wins")
    draws = serializers.IntegerField(source="entry.draws")
    losses = serializers.IntegerField(source="entry.losses")
    form = serializers.CharField(source="entry.form", help_text="W, D or L, oldest first.")
    trend = serializers.FloatField(source="entry.trend", help_text="The change over `form`.")
    language = serializers.CharField(source="entry.counted_version.language", allow_null=True)
    cpu_seconds = serializers.FloatField(
        source="entry.cpu_per_match", allow_null=True, help_text="In an average match."
    )


class FinalStandingSerializer(serializers.ModelSerializer[FinalStanding]):
    name = Name(source="player")
    matches = serializers.IntegerField()
    provisional = serializers.BooleanField(source="is_provisional")

    class Meta:
        model = FinalStanding
        fields = ["rank", "name", "rating", "provisional", "matches", "wins", "draws", "losses"]


class LedgerRowSerializer(serializers.ModelSerializer[LedgerRow]):
    name = Name()
    season = serializers.IntegerField(source="season_number")
    version = serializers.IntegerField(source="version_number", allow_null=True)
    match = serializers.IntegerField(source="match_id", allow_null=True)

    class Meta:
        model = LedgerRow
        exclude = ["id", "ladder", "entry", "opponent", "opponent_version"]


class HeadToHeadSerializer(serializers.Serializer[Any]):
    opponent = Name()
    wins = serializers.IntegerField()
    draws = serializers.IntegerField()
    losses = serializers.IntegerField()


class LossSerializer(serializers.Serializer[Any]):
    match = serializers.IntegerField(source="match_id")
    opponent = Name()
    points = serializers.IntegerField()
    opponent_points = serializers.IntegerField()
    cause = serializers.CharField(help_text="Empty unless it was a forfeit.")


class FiguresSerializer(serializers.Serializer[Any]):
    matches = serializers.IntegerField()
    points_a_round = serializers.FloatField()
    conceded_a_round = serializers.FloatField()
    mean_cpu_seconds = serializers.FloatField()
    most_cpu_seconds = serializers.FloatField()
    forfeits = serializers.DictField(child=serializers.IntegerField())
    worst_losses = LossSerializer(many=True)
