"""Picking JSON values out of text that arrives in pieces, holding one value at a time."""

import json
import re
from collections.abc import Iterator

from bots.record.format import RecordError

MAX_RECORD_MB = 32

_MAX_CHARACTERS = MAX_RECORD_MB * 1_000_000
_BLANKS = re.compile(r"[ \t\r\n\ufeff]*")  # joined files leave byte order marks between records
_LONGEST_TOKEN = 12  # a fault this near the end may be only a word or an escape that was cut in two


def _number(text: str) -> float:
    """Read 300.0 as 300: to JSON, and to many programs that rewrite it, they are one number."""
    number = float(text)
    return int(number) if number.is_integer() else number


_DECODER = json.JSONDecoder(parse_float=_number)


class JsonStream:
    """Yields values that follow one another, and the items of a list in place of the list."""

    def __init__(self, pieces: Iterator[str]) -> None:
        self._pieces = pieces
        self._text, self._index = "", 0
        self._line, self._column = 1, 0  # where in the whole `_text` starts

    def __iter__(self) -> Iterator[object]:
        while first := self._peek():
            if first == "[":
                yield from self._items()
            else:
                yield self._value()

    def _items(self) -> Iterator[object]:
        self._index += 1
        if self._peek() != "]":
            yield self._value()
            while self._peek() == ",":
                self._index += 1
                yield self._value()
            if self._peek() != "]":
                raise self._invalid("Expecting ',' or ']'", self._index)
        self._index += 1

    def _peek(self) -> str:
        """Move to the next character that isn't blank, and return it. At the end, it is ""."""
        while True:
            blanks = _BLANKS.match(self._text, self._index)
            assert blanks, "the pattern matches the empty text too"
            if blanks.end() < len(self._text) or not self._read_more():
                self._index = blanks.end()
                return self._text[self._index : self._index + 1]

    def _value(self) -> object:
        self._peek()
        while True:
            try:
                value, self._index = _DECODER.raw_decode(self._text, self._index)
            except json.JSONDecodeError as error:
                is_near_end = error.pos + _LONGEST_TOKEN > len(self._text)
                may_go_on = is_near_end or error.msg.startswith("Unterminated")
                if not (may_go_on and self._read_more()):
                    raise self._invalid(error.msg, error.pos) from None
            except (ValueError, RecursionError) as error:
                raise RecordError(f"this is not valid JSON: {error}") from None
            else:
                return value

    def _read_more(self) -> bool:
        """Double the unread text, so that a long value isn't parsed many times over."""
        unread = len(self._text) - self._index
        if unread > _MAX_CHARACTERS:
            raise RecordError(f"this is over {MAX_RECORD_MB} MB, which is too long for one match")
        added, size = [], 0
        for piece in self._pieces:
            added.append(piece)
            size += len(piece)
            if size > min(unread, _MAX_CHARACTERS - unread):
                break
        if size:
            self._line, self._column = self._place(self._index)
            self._text, self._index = "".join([self._text[self._index :], *added]), 0
        return size > 0

    def _place(self, index: int) -> tuple[int, int]:
        if lines := self._text.count("\n", 0, index):
            return self._line + lines, index - self._text.rindex("\n", 0, index) - 1
        return self._line, self._column + index

    def _invalid(self, problem: str, index: int) -> RecordError:
        line, column = self._place(index)
        return RecordError(f"this is not valid JSON: {problem}: line {line} column {column + 1}")
