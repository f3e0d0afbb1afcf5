"""Ladders and entries as JSON."""

from typing import Any

from rest_framework import serializers

from ladder.accounts.models import NAME_LENGTH, REAL_NAME_LENGTH, Player
from ladder.api.fields import Name, PageUrl
from ladder.api.rules import RulesField
from ladder.matches.limits import ADJUSTABLE
from ladder.seasons.models import Entry, Ladder, Season
from ladder.seasons.roster import Member


class LimitsSerializer(serializers.Serializer[Any]):
    """The bots' limits. One that is left out has its usual value."""

    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        kinds: dict[type, Any] = {int: serializers.IntegerField, float: serializers.FloatField}
        return {
            limit.name: kinds[limit.kind](
                min_value=limit.floor,
                max_value=limit.ceiling,
                required=False,
                help_text=limit.label,
            )
            for limit in ADJUSTABLE
        }

    def to_representation(self, instance: dict[str, float]) -> dict[str, float]:
        return {a.name: min(instance.get(a.name, a.default), a.ceiling) for a in ADJUSTABLE}


class SeasonSerializer(serializers.ModelSerializer[Season]):
    class Meta:
        model = Season
        fields = ["number", "starts_at", "ends_at", "closed"]


class LadderSerializer(serializers.ModelSerializer[Ladder]):
    slug = serializers.SlugField(max_length=50, required=False)
    url = PageUrl()
    owner = Name(allow_null=True, help_text="Null for a default ladder.")
    has_house_bots = serializers.BooleanField(default=True)
    rules = RulesField()
    limits = LimitsSerializer(required=False)
    season = SeasonSerializer(read_only=True)

    class Meta:
        model = Ladder
        exclude = ["id", "invitation_code", "invited", "source_shared_by"]


class LadderChangeSerializer(LadderSerializer):
    slug = serializers.SlugField(read_only=True)
    rules = RulesField(read_only=True)
    season_ends_at = serializers.DateTimeField(allow_null=True)

    class Meta(LadderSerializer.Meta):
        read_only_fields = ["variant"]


class EntrySerializer(serializers.ModelSerializer[Entry]):
    name = Name(source="player")
    kind = serializers.ChoiceField(Player.Kind.choices, source="player.kind")
    matches = serializers.IntegerField(help_text="In this season.")
    provisional = serializers.BooleanField(source="is_provisional")
    version = serializers.IntegerField(
        source="counted_version.number",
        allow_null=True,
        help_text="A bot's version that plays here, which a deadline for uploads may hold back.",
    )

    class Meta:
        model = Entry
        fields = [
            "name",
            "kind",
            "rating",
            "provisional",
            "matches",
            "wins",
            "draws",
            "losses",
            "has_left",
            "version",
        ]


class JoinSerializer(serializers.Serializer[None]):
    bot = serializers.CharField(
        max_length=NAME_LENGTH, required=False, help_text="One of your bots."
    )
    person = serializers.CharField(
        max_length=NAME_LENGTH, required=False, help_text="Your own name, to join in person."
    )
    invitation = serializers.CharField(
        max_length=40, required=False, help_text="The code at the end of an invitation link."
    )
    shares_source = serializers.BooleanField(
        default=False,
        help_text="Agree that the owner of a ladder that `collects_source` can read your bots'.",
    )

    def validate(self, attrs: dict[str, str]) -> dict[str, str]:
        if ("bot" in attrs) == ("person" in attrs):
            raise serializers.ValidationError('Send {"bot": NAME}, or {"person": YOUR NAME}.')
        return attrs


class MemberSerializer(serializers.Serializer[Member]):
    """A person on a ladder, with the entrant that stands for them."""

    account = Name()
    real_name = serializers.CharField(max_length=REAL_NAME_LENGTH, allow_blank=True)
    bot = Name(allow_null=True)
    version = serializers.IntegerField(source="version.number", read_only=True, allow_null=True)
    status = serializers.CharField(read_only=True)
    can_play = serializers.BooleanField(read_only=True)
    rank = serializers.IntegerField(read_only=True, allow_null=True)
    rating = serializers.FloatField(read_only=True, allow_null=True)
    shares_source = serializers.BooleanField(read_only=True)


class InviteSerializer(serializers.Serializer[None]):
    names = serializers.ListField(
        child=serializers.CharField(max_length=NAME_LENGTH), max_length=1000
    )


class InvitationLinkSerializer(serializers.Serializer[Ladder]):
    code = serializers.CharField(source="invitation_code")
    url = PageUrl("get_invitation_url")


class ChallengeSerializer(serializers.Serializer[None]):
    bot = serializers.CharField(max_length=NAME_LENGTH, help_text="One of your bots.")
    opponent = serializers.CharField(max_length=NAME_LENGTH, help_text="Any bot that is playing.")
    rated = serializers.BooleanField(default=False)
