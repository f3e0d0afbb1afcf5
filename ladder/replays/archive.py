"""Finished matches in bulk, as gzipped JSON Lines, read a batch at a time."""

import gzip
from collections.abc import AsyncIterator

import msgspec
from asgiref.sync import sync_to_async
from django.db.models import Q

from ladder.matches import records
from ladder.matches.models import Match, Matches
from ladder.workers import database

BATCH = 100


async def archive_chunks(matches: Matches) -> AsyncIterator[bytes]:
    """The records in the order that they finished. Each chunk is a whole gzip member."""
    chunk, last = await sync_to_async(_next_chunk)(matches, None)
    yield chunk  # even an empty one, so that the download is always a gzip file
    while last:
        chunk, last = await sync_to_async(_next_chunk)(matches, last)
        yield chunk


def _next_chunk(matches: Matches, after: Match | None) -> tuple[bytes, Match | None]:
    if after:
        later = Q(finished_at__gt=after.finished_at) | Q(pk__gt=after.pk)
        matches = matches.filter(later, finished_at__gte=after.finished_at)
    ordered = matches.with_players().order_by("finished_at", "pk")
    batch = list(ordered.prefetch_related("replay")[:BATCH])
    database.release_connection()  # so that a slow download doesn't hold the connection
    lines = b"".join(_line(match) for match in batch)
    return gzip.compress(lines, compresslevel=6), batch[-1] if len(batch) == BATCH else None


def _line(match: Match) -> bytes:
    record = msgspec.to_builtins(records.unpack_record(match.replay, match))
    return msgspec.json.encode({"id": match.pk, "finished_at": match.finished_at, **record}) + b"\n"
