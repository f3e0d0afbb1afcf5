"""The match record: the replay, the download and the archive format."""

import io
import json
import zlib
from collections.abc import Iterator
from hashlib import sha256
from typing import Annotated, Literal

import msgspec
from msgspec.structs import replace

from bots.protocol import Kind
from games.russian_bank import card_names
from games.russian_bank.dealing import deal_packs
from games.russian_bank.scoring import End
from games.russian_bank.variants import variant_named

FORMAT = 1
MAX_UNPACKED_BYTES = 1 << 30

Seat = Annotated[int, msgspec.Meta(ge=0, le=1)]
Reason = Literal["target", "single", "round-limit", "forfeit", "resigned", "timeout", "aborted"]
Cause = Literal["illegal", "crash", "time", "memory", "output"]

_PACKING = b"\x01"
_BETWEEN_MOVES = b'","'  # stored as one byte that JSON never holds


class RecordError(ValueError):
    """A record that can't be read, or that breaks the rules. Its text says where."""


class Player(msgspec.Struct, frozen=True, omit_defaults=True):
    name: str
    kind: Kind | None = None
    version: str | None = None


class RoundRecord(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One round. `end` is None if it was cut short or is still on."""

    deal: tuple[str, str] | None = None
    moves: list[str]
    end: End | None
    points: tuple[int, int]


class Result(msgspec.Struct, frozen=True, omit_defaults=True):
    winner: Seat | None
    scores: tuple[int, int]
    reason: Reason
    cause: Cause | None = None
    detail: str | None = None


class Record(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A match. While it is on there is no result, and its public form has no seed and no deals."""

    format: Literal[1]
    variant: str
    seed: str | None = None
    seed_sha256: str
    target: Annotated[int, msgspec.Meta(ge=1)] | None
    stop_calls: bool
    players: tuple[Player, Player]
    rounds: list[RoundRecord]
    result: Result | None


def seed_digest(seed: str) -> str:
    return sha256(seed.encode()).hexdigest()


def deal_text(packs: list[bytes]) -> tuple[str, str]:
    return " ".join(card_names(packs[0])), " ".join(card_names(packs[1]))


def public(record: Record) -> Record:
    """Return what anyone may see: while there is no result, neither the seed nor the deals."""
    return record if record.result else replace(_without_deals(record), seed=None)


def to_json(record: Record) -> bytes:
    return msgspec.json.encode(record)


def pack(record: Record) -> bytes:
    """Return a referee's record compressed for storage. The first byte says how.

    The deals are left out, because they follow from the seed and don't compress.
    """
    if record.seed is None:
        raise RecordError("a record can't be stored without its seed")
    text = to_json(_without_deals(record)).replace(_BETWEEN_MOVES, b"\0")
    return _PACKING + zlib.compress(text)


def unpack(data: bytes) -> Record:
    """Return the record that `pack` stored."""
    if data[:1] != _PACKING:
        raise RecordError("this record was stored by a newer version, or is damaged")
    try:
        text = zlib.decompress(data[1:]).replace(b"\0", _BETWEEN_MOVES)
        record = msgspec.json.decode(text, type=Record)
        variant, seed = variant_named(record.variant), record.seed or ""
    except (zlib.error, msgspec.DecodeError, ValueError) as error:
        raise RecordError(f"this stored record is damaged: {error}") from None
    rounds = [
        replace(each, deal=deal_text(deal_packs(variant, seed, number)))
        for number, each in enumerate(record.rounds, 1)
    ]
    return replace(record, rounds=rounds)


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


def _without_deals(record: Record) -> Record:
    return replace(record, rounds=[replace(each, deal=None) for each in record.rounds])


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
    if isinstance(version, int) and version > FORMAT:
        raise RecordError(f"this record is not in format {FORMAT}: upgrade to read it")
    try:
        # By way of JSON, which refuses the lone surrogates that no later step could encode.
        return msgspec.json.decode(msgspec.json.encode(value), type=Record)
    except (msgspec.MsgspecError, ValueError, RecursionError) as error:
        raise RecordError(f"this is not a match record: {error}") from None
