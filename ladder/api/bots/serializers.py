"""Bots and versions as JSON."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request

from ladder.accounts.models import NAME_LENGTH, valid_name
from ladder.api.authentication import upload_token_of
from ladder.api.fields import Name, PageUrl
from ladder.submissions.lifecycle import OWNERS_STATES
from ladder.submissions.models import Bot, Version

PRIVATE = "Only for its owner, unless the source is published."
CANDIDATE = "It doesn't take over when it passes its trial, but only when it is promoted."
IF_STRONGER = "It is a candidate, and takes over if it proves stronger than the one that plays."


def _hide_private(
    fields: dict[str, Any], version: Version | None, context: dict[str, Any]
) -> dict[str, Any]:
    if version and _may_read_trial(context["request"], version):
        return fields
    private = ("error", "log", "warnings")
    return {name: value for name, value in fields.items() if name not in private}


def _may_read_trial(request: Request, version: Version) -> bool:
    """A script must learn why its upload failed. Earlier logs may quote the source."""
    token = upload_token_of(request)
    if token and token.uploads_to_id == version.bot_id and version.sent_at > token.created_at:
        return True
    return version.bot.is_open_to(request.user)


class VersionSerializer(serializers.ModelSerializer[Version]):
    bot = Name()
    url = PageUrl()
    digest = serializers.CharField()
    playing = serializers.BooleanField(source="plays")
    candidate = serializers.BooleanField(source="is_candidate", help_text=CANDIDATE)
    promote_if_stronger = serializers.BooleanField(
        source="takes_over_if_stronger", help_text=IF_STRONGER
    )
    error = serializers.CharField(required=False, allow_blank=True, help_text=PRIVATE)
    log = serializers.CharField(required=False, allow_blank=True, help_text=PRIVATE)
    warnings = serializers.ListField(
        child=serializers.CharField(), required=False, help_text=PRIVATE
    )
    variants = serializers.ListField(
        child=serializers.CharField(), help_text="Those that it plays. Empty if it plays them all."
    )

    class Meta:
        model = Version
        fields = [
            *("bot", "number", "url", "digest", "language", "status", "error", "log"),
            *("playing", "candidate", "promote_if_stronger", "created_at", "warnings", "variants"),
        ]

    def to_representation(self, instance: Version) -> dict[str, Any]:
        return _hide_private(super().to_representation(instance), instance, self.context)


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
        return _hide_private(super().to_representation(instance), instance.newest, self.context)


class UploadSerializer(serializers.Serializer[None]):
    file = serializers.FileField(allow_empty_file=True)


class NewVersionSerializer(UploadSerializer):
    candidate = serializers.BooleanField(default=False, help_text=CANDIDATE)
    promote_if_stronger = serializers.BooleanField(default=False, help_text=IF_STRONGER)


class NameSerializer(serializers.Serializer[None]):
    name = serializers.CharField(max_length=NAME_LENGTH, validators=[valid_name])
    description = serializers.CharField(max_length=2000, allow_blank=True, default="")


class NewBotSerializer(NameSerializer, UploadSerializer):
    pass


class BotChangeSerializer(serializers.Serializer[None]):
    description = serializers.CharField(max_length=2000, allow_blank=True)
    source_is_public = serializers.BooleanField()
    state = serializers.ChoiceField(OWNERS_STATES)
    playing = serializers.IntegerField(
        min_value=1, help_text="Rolls back to this version, or promotes it."
    )


class BotRatingSerializer(serializers.Serializer[Any]):
    ladder = serializers.CharField(source="entry.ladder.slug")
    url = PageUrl("entry.ladder.get_absolute_url")
    rank = serializers.IntegerField(allow_null=True, help_text="Null if it isn't listed.")
    rating = serializers.FloatField(source="entry.rating")
    provisional = serializers.BooleanField(source="entry.is_provisional")
    wins = serializers.IntegerField(source="entry.wins", help_text="In this season.")
    draws = serializers.IntegerField(source="entry.draws")
    losses = serializers.IntegerField(source="entry.losses")


class RuntimeSerializer(serializers.Serializer[Any]):
    language = serializers.CharField()
    title = serializers.CharField()
    versions = serializers.ListField(child=serializers.CharField())
    workers = serializers.IntegerField()
