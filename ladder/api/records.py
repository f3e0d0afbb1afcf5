"""Routes that give match records: one match's replay, or an archive of many."""

from datetime import UTC, datetime
from typing import cast

import django_filters
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import generics
from rest_framework.request import Request

from bots import record
from ladder.api.record_schema import serializer_for
from ladder.http.rate_limits import HOUR, check_rate
from ladder.matches import records
from ladder.matches.models import Match, Matches
from ladder.matches.search import MatchFilter
from ladder.replays import archive

ARCHIVES_AN_HOUR = 120
EARLIEST, LATEST = (datetime(year, 1, 1, tzinfo=UTC) for year in (1900, 3000))


class ArchiveFilter(MatchFilter):
    status = None
    since = django_filters.IsoDateTimeFilter(
        "finished_at",
        "gte",
        help_text="Finished since then.",
        validators=[MinValueValidator(EARLIEST), MaxValueValidator(LATEST)],
    )


class Replay(generics.GenericAPIView[Match]):
    queryset = Match.objects.with_players()

    @extend_schema(responses=serializer_for(record.Record))
    def get(self, request: Request, pk: int) -> HttpResponse:
        """The match record."""
        replay = records.public_record(self.get_object())
        return HttpResponse(record.to_json(replay), "application/json")


class Archive(generics.GenericAPIView[Match]):
    queryset = Match.objects.from_the_deal().filter(status=Match.Status.FINISHED)
    filterset_class = ArchiveFilter

    @extend_schema(filters=True, responses={(200, "application/gzip"): bytes})
    def get(self, request: Request) -> StreamingHttpResponse:
        """Finished matches as gzipped JSON Lines, in the order that they finished.

        A line is a match record with its `id` and `finished_at`. `X-Total-Count` counts them.
        """
        matches = cast(Matches, self.filter_queryset(self.get_queryset()))
        check_rate("archives", request.META["REMOTE_ADDR"], limit=ARCHIVES_AN_HOUR, seconds=HOUR)
        headers = {
            "Content-Disposition": 'attachment; filename="matches.jsonl.gz"',
            "X-Total-Count": matches.count(),
        }
        chunks = archive.archive_chunks(matches)
        return StreamingHttpResponse(chunks, "application/gzip", headers=headers)


urlpatterns = [
    path("matches/<int:pk>/replay/", Replay.as_view(), name="match-replay"),
    path("archive/", Archive.as_view(), name="archive"),
]
