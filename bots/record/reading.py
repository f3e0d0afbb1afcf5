"""Reading records from a file, whatever has been done to it on the way."""

import io
import json
import zlib
from collections.abc import Iterator

import msgspec

from bots.record.format import FORMAT_WITH_RULES, Record, RecordError

MAX_UNPACKED_BYTES = 1 << 30


def read_records(data: bytes, limit: int = MAX_UNPACKED_BYTES) -> Iterator[Record]:
    """Yield the records in a file: one, a list of them, or one after another as in `.jsonl`.

    It may be indented, in UTF-8 or UTF-16, and gzipped from at most `limit` bytes.
    """
    found = False
    for value in _json_values(_text(_gunzipped(data, limit))):
        for item in value if isinstance(value, list) else [value]:
            found = True
            yield _as_record(item)
    if not found:
        raise RecordError("there is no record in this file")


def _gunzipped(data: bytes, limit: int) -> bytes:
    if not data.startswith(b"\x1f\x8b"):
        return data
    import gzip

    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limit + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise RecordError(f"this gzip file is damaged: {error}") from None
    if len(data) > limit:
        raise RecordError(f"this file unpacks to more than {limit:,} bytes: split it up")
    return data


def _text(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeError:
        raise RecordError("this is not text in UTF-8 or UTF-16, so not a match record") from None


def _json_values(text: str) -> Iterator[object]:
    decoder = json.JSONDecoder(parse_float=_number)
    index = 0
    while index < len(text):
        if text[index] in " \t\r\n\ufeff":  # joined files leave byte order marks between records
            index += 1
            continue
        try:
            value, index = decoder.raw_decode(text, index)
        except (ValueError, RecursionError) as error:
            raise RecordError(f"this is not valid JSON: {error}") from None
        yield value


def _number(text: str) -> float:
    """Read 300.0 as 300: to JSON, and to many programs that rewrite it, they are one number."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _as_record(value: object) -> Record:
    version = value.get("format") if isinstance(value, dict) else None
    if isinstance(version, int) and version > FORMAT_WITH_RULES:
        raise RecordError("this record is in a newer format: upgrade to read it")
    try:
        # By way of JSON, which refuses the lone surrogates that no later step could encode.
        return msgspec.json.decode(msgspec.json.encode(value), type=Record)
    except (msgspec.MsgspecError, ValueError, RecursionError) as error:
        raise RecordError(f"this is not a match record: {error}") from None
