"""Finding a bot's entry point among its files."""

from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath

from bots.packages.errors import PackageError
from bots.packages.manifest import MANIFEST, manifest_of
from bots.packages.runtimes import RUNTIMES, runtime_of
from bots.packages.text import as_utf8, listed, same_but_for_case

__all__ = ["MANIFEST", "as_utf8", "find_entry"]

_HOW_TO_NAME = f'add a {MANIFEST} with a line such as entry = "player.py"'


def find_entry(files: Mapping[str, bytes]) -> str:
    """What bot.toml names, or the only source file, or the topmost main.* or bot.*."""
    if not files:
        raise PackageError("There are no files in it.")
    seen = f"The files are: {listed(files)}."
    sources = [path for path in files if runtime_of(path)]
    if not sources:
        suffixes = ", ".join(runtime.suffixes[0] for runtime in RUNTIMES.values())
        raise PackageError(f"There is no entry point: no file ends in any of {suffixes}. {seen}")
    if (named := manifest_of(files, lenient=True).entry) is not None:
        if found := same_but_for_case(named, sources):
            return found
        raise PackageError(f"{MANIFEST} names {named[:200]!r}, which is no source file. {seen}")
    candidates = sources if len(sources) == 1 else _topmost(filter(_is_conventional, sources))
    if not candidates:
        raise PackageError(
            f"There is no entry point. Call it main.* or bot.*, or {_HOW_TO_NAME}. {seen}"
        )
    if len(candidates) > 1:
        raise PackageError(
            f"There is more than one entry point: {listed(candidates)}. "
            f"Rename all but one, or {_HOW_TO_NAME}. {seen}"
        )
    return candidates[0]


def _is_conventional(path: str) -> bool:
    return PurePosixPath(path).stem.lower() in ("main", "bot")


def _topmost(paths: Iterable[str]) -> list[str]:
    ordered = sorted(paths, key=lambda path: path.count("/"))
    return [path for path in ordered if path.count("/") == ordered[0].count("/")]
