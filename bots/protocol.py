"""What a bot is asked and what it answers: one line of JSON each way."""

from functools import lru_cache
from typing import Literal

import msgspec

PROTOCOL = 1
NOTE_LIMIT = 200
_BARE_ANSWER = 32  # bytes: a move with no note

Cards = tuple[str, ...]
Kind = Literal["bot", "person"]
Rules = dict[str, bool | int | str]


class Opponent(msgspec.Struct, frozen=True):
    name: str
    kind: Kind


class Entry(msgspec.Struct, frozen=True, gc=False):
    """One entry of a round, with the card that it moved or turned up."""

    seat: int
    move: str
    card: str | None


class LastRound(msgspec.Struct, frozen=True):
    end: Literal["win", "stalemate"]
    points: tuple[int, int]


class Piles(msgspec.Struct, frozen=True, gc=False):
    """What can be seen of one player's cards. Piles are listed bottom first."""

    reserve: Cards
    reserve_hidden: int
    stock: int
    stock_known: Cards
    waste: Cards


class Request(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """All that a seat knows when it has a choice. Pairs are in seat order."""

    protocol: int
    variant: str
    seat: int
    round: int
    scores: tuple[int, int]
    target: int | None
    stop_calls: bool
    opponent: Opponent
    decision: int
    time_left: float
    increment: float
    bot_seed: int
    history: list[Entry]
    last_round: LastRound | None
    houses: list[Cards]
    foundations: Cards
    drawn: str | None
    players: tuple[Piles, Piles]
    unseen: list[Cards]
    shuffles: int
    revealed: bool
    idle: tuple[int, int]
    turns: int
    legal: list[str]
    rules: Rules | None = None  # house rules, which only house bots are sent


class Answer(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    move: str
    note: str | None = None


class _LooseAnswer(msgspec.Struct, gc=False):
    move: object
    note: object = None


_encode = msgspec.json.Encoder().encode
_decode_answer = msgspec.json.Decoder(_LooseAnswer).decode


def encode(message: Request | Answer) -> bytes:
    """Return a request or an answer as one line."""
    return _encode(message) + b"\n"


def parse_answer(line: bytes) -> Answer | None:
    """Return the answer on a line of a bot's output, or None if the line is only for its log.

    An answer is a JSON object with a "move". Whether that is a move is for the referee to say,
    so that a bot which answers `{"move": null}` is told so, rather than waited for.
    """
    return _parse_bare(line) if len(line) <= _BARE_ANSWER else _parse(line)


def _parse(line: bytes) -> Answer | None:
    text = line.decode("utf-8", "replace").strip().lstrip("\ufeff")
    answer: _LooseAnswer | None
    try:
        answer = _decode_answer(text)
    except (msgspec.DecodeError, RecursionError):
        answer = _decode_leniently(text) if '"move"' in text else None
    if answer is None:
        return None
    note = None if answer.note is None else _text(answer.note)[:NOTE_LIMIT]
    return Answer(_in_usual_case(_text(answer.move).strip()), note)


_parse_bare = lru_cache(maxsize=2048)(_parse)  # there are only so many moves


def _decode_leniently(text: str) -> _LooseAnswer | None:
    """Read what only some libraries take for JSON: a NaN, or an emoji that was cut in half."""
    import json

    try:
        mended = json.dumps(json.loads(text, parse_constant=str), ensure_ascii=False)
        return _decode_answer(mended.encode("utf-8", "replace"))
    except (ValueError, msgspec.DecodeError, RecursionError):
        return None


def _text(value: object) -> str:
    return value if isinstance(value, str) else _encode(value).decode()


def _in_usual_case(move: str) -> str:
    return move.upper().replace("X", "x") if "-" in move else move.lower()
