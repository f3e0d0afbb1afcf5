"""Bots and versions as JSON."""

from typing import Any

from rest_framework import serializers

from ladder.accounts.models import NAME_LENGTH, valid_name
from ladder.api.fields import Name, PageUrl
from ladder.submissions.lifecycle import OWNERS_STATES
from ladder.submissions.models import Bot, Version

PRIVATE = "Only for its owner, unless the source is published."


def _hide_private(fields: dict[str, Any], bot: Bot, context: dict[str, Any]) -> dict[str, Any]:
    if not bot.is_open_to(context["request"].user):
        return {name: value for name, value in fields.items() if name not in ("error", "log")}
    return fields


class VersionSerializer(serializers.ModelSerializer[Version]):
    bot = Name()
    digest = serializers.CharField()
    error = serializers.CharField(required=False, allow_blank=True, help_text=PRIVATE)
    log = serializers.CharField(required=False, allow_blank=True, help_text=PRIVATE)

    class Meta:
        model = Version
        fields = ["bot", "number", "digest", "language", "status", "error", "log", "created_at"]

    def to_representation(self, instance: Version) -> dict[str, Any]:
        return _hide_private(super().to_representation(instance), instance.bot, self.context)


class BotSummarySerializer(serializers.ModelSerializer[Bot]):
    name = Name()
    owner = Name(allow_null=True, help_text="Null for a house bot.")
    url = PageUrl()
    is_online = serializers.BooleanField(help_text="For a remote bot.")
    playing = serializers.IntegerField(
        source="current.number", allow_null=True, help_text="The version that plays."
    )

    class Meta:
        model = Bot
        fields = [
            "name",
            "owner",
            "url",
            "description",
            "state",
            "bench_reason",
            "source_is_public",
            "playing",
            "is_remote",
            "is_online",
            "created_at",
        ]


class BotSerializer(BotSummarySerializer):
    """A bot, with the number, language, status, error and log of the version last sent.

    A remote bot has no versions, so there they are null or left out.
    """

    version = serializers.IntegerField(source="newest.number", allow_null=True)
    language = serializers.CharField(source="newest.language", allow_null=True)
    status = serializers.ChoiceField(
        Version.Status.choices, source="newest.status", allow_null=True
    )
    error = serializers.CharField(
        source="newest.error", required=False, allow_blank=True, help_text=PRIVATE
    )
    log = serializers.CharField(
        source="newest.log", required=False, allow_blank=True, help_text=PRIVATE
    )

    class Meta(BotSummarySerializer.Meta):
        fields = [
            *BotSummarySerializer.Meta.fields,
            "version",
            "language",
            "status",
            "error",
            "log",
        ]

    def to_representation(self, instance: Bot) -> dict[str, Any]:
        return _hide_private(super().to_representation(instance), instance, self.context)


class UploadSerializer(serializers.Serializer[None]):
    file = serializers.FileField(allow_empty_file=True)


class NameSerializer(serializers.Serializer[None]):
    name = serializers.CharField(max_length=NAME_LENGTH, validators=[valid_name])
    description = serializers.CharField(max_length=2000, allow_blank=True, default="")


class NewBotSerializer(NameSerializer, UploadSerializer):
    pass


class BotChangeSerializer(serializers.Serializer[None]):
    description = serializers.CharField(max_length=2000, allow_blank=True)
    source_is_public = serializers.BooleanField()
    state = serializers.ChoiceField(OWNERS_STATES)
    playing = serializers.IntegerField(min_value=1, help_text="Rolls back to this version.")


class RuntimeSerializer(serializers.Serializer[Any]):
    language = serializers.CharField()
    title = serializers.CharField()
    versions = serializers.ListField(child=serializers.CharField())
    workers = serializers.IntegerField()
