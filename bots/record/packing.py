"""A record as the database stores it."""

import zlib

import msgspec
from msgspec.structs import replace

from bots.record.format import Record, RecordError, deal_text, to_json, without_deals
from games.russian_bank.dealing import deal_packs
from games.russian_bank.variants import variant_named

_PACKING = b"\x01"
_BETWEEN_MOVES = b'","'  # stored as one byte that JSON never holds


def pack(record: Record) -> bytes:
    """Return a referee's record compressed for storage. The first byte says how.

    The deals are left out, because they follow from the seed and don't compress.
    """
    if record.seed is None:
        raise RecordError("a record can't be stored without its seed")
    text = to_json(without_deals(record)).replace(_BETWEEN_MOVES, b"\0")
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
