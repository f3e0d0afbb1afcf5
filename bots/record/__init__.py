"""The match record: the replay, the download and the archive format. See docs/protocol.md."""

from bots.record.format import (
    FORMAT,
    FORMAT_WITH_RULES,
    Cause,
    Player,
    Reason,
    Record,
    RecordError,
    Result,
    RoundRecord,
    deal_text,
    public,
    seed_digest,
    to_json,
)
from bots.record.packing import pack, unpack
from bots.record.reading import read_records

__all__ = [
    "FORMAT",
    "FORMAT_WITH_RULES",
    "Cause",
    "Player",
    "Reason",
    "Record",
    "RecordError",
    "Result",
    "RoundRecord",
    "deal_text",
    "pack",
    "public",
    "read_records",
    "seed_digest",
    "to_json",
    "unpack",
]
