"""Finding a bot's entry point among its files."""

import codecs
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath

from bots.packages.errors import PackageError
from bots.packages.runtimes import RUNTIMES, runtime_of

MANIFEST = "bot.toml"
_MAX_MANIFEST_BYTES = 64 * 1024
_FILES_SHOWN = 20
_HOW_TO_NAME = f'add a {MANIFEST} with a line such as entry = "player.py"'


def find_entry(files: Mapping[str, bytes]) -> str:
    """What bot.toml names, or the only source file, or the topmost main.* or bot.*."""
    if not files:
        raise PackageError("There are no files in it.")
    seen = f"The files are: {_listed(files)}."
    sources = [path for path in files if runtime_of(path)]
    if not sources:
        suffixes = ", ".join(runtime.suffixes[0] for runtime in RUNTIMES.values())
        raise PackageError(f"There is no entry point: no file ends in any of {suffixes}. {seen}")
    if (named := _named_entry(files)) is not None:
        if found := _same_but_for_case(named, sources):
            return found
        raise PackageError(f"{MANIFEST} names {named[:200]!r}, which is no source file. {seen}")
    candidates = sources if len(sources) == 1 else _topmost(filter(_is_conventional, sources))
    if not candidates:
        raise PackageError(
            f"There is no entry point. Call it main.* or bot.*, or {_HOW_TO_NAME}. {seen}"
        )
    if len(candidates) > 1:
        raise PackageError(
            f"There is more than one entry point: {_listed(candidates)}. "
            f"Rename all but one, or {_HOW_TO_NAME}. {seen}"
        )
    return candidates[0]


def as_utf8(text: bytes) -> bytes:
    """Text as Windows saves it, with a byte order mark, turned into plain UTF-8."""
    if text.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return text.decode("utf-16", errors="replace").encode()
    return text.removeprefix(codecs.BOM_UTF8)


def _named_entry(files: Mapping[str, bytes]) -> str | None:
    manifest = _same_but_for_case(MANIFEST, files)
    if manifest is None:
        return None
    if len(files[manifest]) > _MAX_MANIFEST_BYTES:
        raise PackageError(f"{MANIFEST} is more than {_MAX_MANIFEST_BYTES // 1024} KB.")
    # A line that was copied from a web page may have no-break spaces.
    lines = as_utf8(files[manifest]).decode(errors="replace").replace("\xa0", " ").splitlines()
    try:
        entry = tomllib.loads("\n".join(lines)).get("entry")
    except (ValueError, RecursionError) as error:
        raise PackageError(
            f'{MANIFEST} can\'t be read: {error}. It takes a line such as entry = "src/player.py"'
        ) from error
    if entry is None:
        return None
    if not isinstance(entry, str) or not entry.strip():
        raise PackageError(
            f'The entry in {MANIFEST} must be a name in quotes, such as "player.py".'
        )
    return str(PurePosixPath(unicodedata.normalize("NFC", entry.strip()).replace("\\", "/")))


def _same_but_for_case(name: str, paths: Iterable[str]) -> str | None:
    alike = sorted(path for path in paths if path.casefold() == name.casefold())
    return name if name in alike else next(iter(alike), None)


def _is_conventional(path: str) -> bool:
    return PurePosixPath(path).stem.lower() in ("main", "bot")


def _topmost(paths: Iterable[str]) -> list[str]:
    ordered = sorted(paths, key=lambda path: path.count("/"))
    return [path for path in ordered if path.count("/") == ordered[0].count("/")]


def _listed(paths: Iterable[str]) -> str:
    ordered = sorted(paths, key=lambda path: (path.count("/"), path))
    more = len(ordered) - _FILES_SHOWN
    return ", ".join(ordered[:_FILES_SHOWN]) + (f" and {more:,} more" if more > 0 else "")
