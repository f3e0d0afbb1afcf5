"""A bot's log: the first and last of what it printed, each piece with its decision."""

import re
from collections.abc import Iterator

import msgspec

KEPT_BYTES = 32 * 1024
_PIECE_BYTES = 8  # what a piece costs besides its text, so that tiny ones can't be countless

_COLOURS_AND_RETURNS = re.compile(r"\x1b\[[0-9;]*m|\r")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Text that is safe in a terminal and in a database: no controls but newline and tab."""
    return _CONTROLS.sub("\ufffd", _COLOURS_AND_RETURNS.sub("", text))


class Piece(msgspec.Struct, frozen=True, array_like=True):
    decision: int
    text: str
    is_note: bool = False


class Log(msgspec.Struct):
    """`dropped` counts the bytes that came between `head` and `tail`."""

    head: list[Piece] = []
    tail: list[Piece] = []
    dropped: int = 0
    head_bytes: int = 0
    tail_bytes: int = 0

    def __bool__(self) -> bool:
        return bool(self.head)

    def write(self, decision: int, text: str, is_note: bool = False) -> None:
        data = printable(text).encode()
        room = KEPT_BYTES - self.head_bytes - _PIECE_BYTES
        if data and room > 0 and not self.tail:
            start = data[:room].decode(errors="ignore")
            self.head.append(Piece(decision, start, is_note))
            self.head_bytes += _size(self.head[-1])
            data = data[len(start.encode()) :]
        if data:
            self.tail.append(Piece(decision, data.decode(), is_note))
            self.tail_bytes += len(data) + _PIECE_BYTES
            self._trim()

    def lines(self) -> Iterator[tuple[int | None, str]]:
        """Each line with the decision at which it began. The line about a gap has None."""
        if self.dropped:
            yield from _lines(self.head)
            yield None, f"… {self.dropped:,} bytes left out …"
            yield from _lines(self.tail)
        else:
            yield from _lines(self.head + self.tail)

    def text(self) -> str:
        return "".join(
            f"{line}\n" if decision is None else f"[{decision}] {line}\n"
            for decision, line in self.lines()
        )

    def last_lines(self, count: int) -> list[str]:
        return [line for _, line in self.lines()][-count:]

    def printed_at(self, decision: int) -> list[str]:
        return [line for at, line in self.lines() if at == decision]

    def _trim(self) -> None:
        while (excess := self.tail_bytes - KEPT_BYTES) > 0:
            oldest = self.tail.pop(0)
            self.tail_bytes -= _size(oldest)
            self.dropped += len(oldest.text.encode())
            if rest := oldest.text.encode()[excess:].decode(errors="ignore"):
                self.tail.insert(0, Piece(oldest.decision, rest, oldest.is_note))
                self.tail_bytes += _size(self.tail[0])
                self.dropped -= len(rest.encode())


def _size(piece: Piece) -> int:
    return len(piece.text.encode()) + _PIECE_BYTES


def _lines(pieces: list[Piece]) -> Iterator[tuple[int, str]]:
    began, unfinished = 0, ""
    for piece in pieces:
        if unfinished and (piece.is_note or piece.decision != began):
            yield began, unfinished
            unfinished = ""
        began = piece.decision
        text = f"note: {piece.text}\n" if piece.is_note else unfinished + piece.text
        *whole, unfinished = text.split("\n")
        yield from ((began, line) for line in whole if line.strip())
    if unfinished.strip():
        yield began, unfinished
