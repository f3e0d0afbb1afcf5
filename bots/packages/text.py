"""Reading authors' text and file names, and listing names in a message."""

import codecs
from collections.abc import Iterable

_NAMES_SHOWN = 20


def as_utf8(text: bytes) -> bytes:
    """Text as Windows saves it, with a byte order mark, turned into plain UTF-8."""
    if text.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return text.decode("utf-16", errors="replace").encode()
    return text.removeprefix(codecs.BOM_UTF8)


def same_but_for_case(name: str, paths: Iterable[str]) -> str | None:
    alike = sorted(path for path in paths if path.casefold() == name.casefold())
    return name if name in alike else next(iter(alike), None)


def listed(names: Iterable[str]) -> str:
    """The first few, with the topmost paths first."""
    ordered = sorted(names, key=lambda name: (name.count("/"), name))
    more = len(ordered) - _NAMES_SHOWN
    return ", ".join(ordered[:_NAMES_SHOWN]) + (f" and {more:,} more" if more > 0 else "")
