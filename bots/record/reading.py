"""Reading records from a file as a stream, whatever has been done to it on the way."""

import codecs
import io
import json
import zlib
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec

from bots.record.format import FORMAT_WITH_RULES, Record, RecordError
from bots.record.json_stream import JsonStream

MAX_UNPACKED_BYTES = 1 << 40

_CHUNK = 1 << 16


def read_records(data: bytes | Path, limit: int = MAX_UNPACKED_BYTES) -> Iterator[Record]:
    """Yield the records in a file: one, a list of them, or one after another as in `.jsonl`.

    It may be indented, in UTF-8 or UTF-16, and gzipped from at most `limit` bytes. Given its path,
    only one match is in memory at a time.
    """
    try:
        file = data.open("rb") if isinstance(data, Path) else io.BufferedReader(io.BytesIO(data))
    except OSError as error:
        raise _unreadable(error) from None
    return _records(file, limit)


def _records(file: "io.BufferedReader[Any]", limit: int) -> Iterator[Record]:
    found = False
    with file:
        for value in JsonStream(_text(_chunks(file, limit))):
            found = True
            yield _as_record(value)
    if not found:
        raise RecordError("there is no record in this file")


def _chunks(file: io.BufferedReader, limit: int) -> Iterator[bytes]:
    try:
        if file.peek(2).startswith(b"\x1f\x8b"):
            yield from _gunzipped(file, limit)
        else:
            yield from iter(lambda: file.read(_CHUNK), b"")
    except OSError as error:
        raise _unreadable(error) from None


def _gunzipped(file: io.BufferedReader, limit: int) -> Iterator[bytes]:
    import gzip

    try:
        with gzip.GzipFile(fileobj=file) as unpacked:
            while chunk := unpacked.read1(_CHUNK):
                if unpacked.tell() > limit:
                    raise RecordError(f"this file unpacks to more than {limit:,} bytes: split it")
                yield chunk
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise RecordError(f"this gzip file is damaged: {error}") from None


def _text(chunks: Iterator[bytes]) -> Iterator[str]:
    first = next(chunks, b"")
    try:
        yield from codecs.iterdecode(chain([first], chunks), json.detect_encoding(first))
    except UnicodeError:
        raise RecordError("this is not text in UTF-8 or UTF-16, so not a match record") from None


def _unreadable(error: OSError) -> RecordError:
    return RecordError(f"this file can't be read: {error.strerror}")


def _as_record(value: object) -> Record:
    version = value.get("format") if isinstance(value, dict) else None
    if isinstance(version, int) and version > FORMAT_WITH_RULES:
        raise RecordError("this record is in a newer format: upgrade to read it")
    try:
        # By way of JSON, which refuses the lone surrogates that no later step could encode.
        return msgspec.json.decode(msgspec.json.encode(value), type=Record)
    except (msgspec.MsgspecError, ValueError, RecursionError) as error:
        raise RecordError(f"this is not a match record: {error}") from None
