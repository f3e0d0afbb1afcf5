"""Reading bots, uploading them and changing them."""

from typing import Any

import django_filters
from django.db import transaction
from django.db.models import QuerySet
from django.http import FileResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from ladder.accounts.models import NAME_LENGTH
from ladder.api.authentication import UploadsThisBot, account_of, upload_token_of
from ladder.api.bots import serializers
from ladder.api.paging import OnePage
from ladder.api.views import serialized_response, validated_body
from ladder.seasons import entries, standings
from ladder.submissions import downloads, lifecycle, uploads
from ladder.submissions.models import Bot, Promotion, Version
from ladder.submissions.owners import check_owner
from ladder.workers.fleet import Fleet


class BotFilter(django_filters.FilterSet):  # type: ignore[misc]
    owner = django_filters.CharFilter("owner__name", "iexact", max_length=NAME_LENGTH)
    state = django_filters.ChoiceFilter(choices=Bot.State.choices)


class Runtimes(generics.ListAPIView[Any]):
    """The languages that this site's workers have, with their versions."""

    serializer_class = serializers.RuntimeSerializer
    pagination_class = OnePage
    filter_backends = []

    def get_queryset(self) -> Any:
        return Fleet().offered_languages()


class Bots(generics.ListAPIView[Bot]):
    queryset = Bot.objects.select_related("owner", "current")
    serializer_class = serializers.BotSummarySerializer
    filterset_class = BotFilter
    parser_classes = [MultiPartParser]

    @extend_schema(request=serializers.NewBotSerializer, responses={201: serializers.BotSerializer})
    def post(self, request: Request) -> Response:
        """Upload a new bot. It is `checking` until a worker has played its trial."""
        new = validated_body(serializers.NewBotSerializer, request)
        upload = uploads.read_uploaded_file(new["file"])
        bot = uploads.create_bot(account_of(request), new["name"], upload, new["description"])
        entries.join_ladders_of_owner(bot)
        return Response(serializers.BotSerializer(bot, context={"request": request}).data, 201)


class OneBot(generics.RetrieveAPIView[Bot]):
    serializer_class = serializers.BotSerializer

    def get_object(self) -> Bot:
        return _bot(self.kwargs["name"])

    @extend_schema(request=serializers.BotChangeSerializer)
    @transaction.atomic
    def patch(self, request: Request, name: str) -> Response:
        """Describe, publish, pause, retire, resume or roll back one's bot."""
        bot = _bot(name)
        check_owner(request.user, bot)
        changes = validated_body(serializers.BotChangeSerializer, request)
        if number := changes.pop("playing", None):
            lifecycle.roll_back(lifecycle.find_version(bot, number))
        if state := changes.pop("state", None):
            lifecycle.set_state(bot, state)
        Bot.objects.filter(pk=bot.pk).update(**changes)
        return serialized_response(self, _bot(name))


class Versions(generics.ListAPIView[Version]):
    queryset = Version.objects.none()
    serializer_class = serializers.VersionSerializer
    parser_classes = [MultiPartParser]
    permission_classes = [IsAuthenticatedOrReadOnly | UploadsThisBot]

    def get_queryset(self) -> QuerySet[Version]:
        return _bot(self.kwargs["name"]).versions.all()

    @extend_schema(
        request=serializers.NewVersionSerializer, responses={201: serializers.VersionSerializer}
    )
    def post(self, request: Request, name: str) -> Response:
        """Upload a new version. It takes over once it is ready, unless it is a candidate.

        Files that the bot already has are answered with their version, as if it were new.
        """
        bot, token = _bot(name), upload_token_of(request)
        check_owner(token.account if token else request.user, bot)
        new = validated_body(serializers.NewVersionSerializer, request)
        promotion = Promotion.BY_HAND if new["candidate"] else Promotion.AFTER_TRIAL
        if new["promote_if_stronger"]:
            promotion = Promotion.IF_STRONGER
        version = uploads.add_version(bot, uploads.read_uploaded_file(new["file"]), promotion)
        entries.join_ladders_of_owner(bot)
        return serialized_response(self, version, 201)


class OneVersion(generics.RetrieveAPIView[Version]):
    serializer_class = serializers.VersionSerializer

    def get_object(self) -> Version:
        return get_object_or_404(_bot(self.kwargs["name"]).versions, number=self.kwargs["number"])


class Ratings(generics.ListAPIView[Any]):
    """The bot's rating and rank on each of its ladders, up to twelve."""

    serializer_class = serializers.BotRatingSerializer
    pagination_class = OnePage
    filter_backends = []

    def get_queryset(self) -> Any:
        ranked = standings.ranked_entries_of(_bot(self.kwargs["name"]))
        return [{"entry": entry, "rank": rank} for entry, rank in ranked]


class Source(generics.GenericAPIView[Version]):
    @extend_schema(responses={(200, "application/zip"): bytes})
    def get(self, request: Request, name: str, number: int) -> FileResponse:
        """The version as a zip: for its owner, or for anyone if the source is published."""
        version = get_object_or_404(_bot(name).versions, number=number)
        return downloads.source_download(version, request.user)


def _bot(name: str) -> Bot:
    return get_object_or_404(Bot.objects.named(name).select_related("owner", "current"))
