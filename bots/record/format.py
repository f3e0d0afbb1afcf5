"""What a match record holds, and what of it is public while the match is on."""

from hashlib import sha256
from typing import Annotated, Final, Literal

import msgspec
from msgspec.structs import replace

from bots.protocol import Kind, Rules
from games.russian_bank import card_names
from games.russian_bank.scoring import End

FORMAT: Final = 1
# A reader of format 1 would ignore `rules`, and replay the match by the wrong ones.
FORMAT_WITH_RULES: Final = 2

Seat = Annotated[int, msgspec.Meta(ge=0, le=1)]
Reason = Literal["target", "single", "round-limit", "forfeit", "resigned", "timeout", "aborted"]
Cause = Literal["illegal", "crash", "time", "memory", "output"]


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

    format: Literal[1, 2]
    variant: str
    rules: Rules | None = None
    seed: str | None = None
    seed_sha256: str
    target: Annotated[int, msgspec.Meta(ge=1)] | None
    stop_calls: bool
    limits: dict[str, int | float] | None = None  # the bots', where they weren't the usual ones
    players: tuple[Player, Player]
    rounds: list[RoundRecord]
    result: Result | None


def seed_digest(seed: str) -> str:
    return sha256(seed.encode()).hexdigest()


def deal_text(packs: list[bytes]) -> tuple[str, str]:
    return " ".join(card_names(packs[0])), " ".join(card_names(packs[1]))


def public(record: Record) -> Record:
    """Return what anyone may see: while there is no result, neither the seed nor the deals."""
    return record if record.result else replace(without_deals(record), seed=None)


def to_json(record: Record) -> bytes:
    return msgspec.json.encode(record)


def without_deals(record: Record) -> Record:
    return replace(record, rounds=[replace(each, deal=None) for each in record.rounds])
