"""Reading bot.toml."""

import difflib
import tomllib
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from bots.packages.errors import PackageError
from bots.packages.settings import checked_settings
from bots.packages.text import as_utf8, same_but_for_case
from games.russian_bank import VARIANTS

MANIFEST = "bot.toml"
MAX_MANIFEST_BYTES = 64 * 1024
MAX_PATTERNS = 100
MAX_PATTERN_LENGTH = 240
_UNKNOWN_KEYS_SHOWN = 5

# Words that people try, and that are not spelled like the key they mean.
_SYNONYMS = {
    **dict.fromkeys(("main", "entrypoint", "entry_point", "start", "run", "file"), "entry"),
    **dict.fromkeys(("ignore", "skip", "omit", "leave_out"), "exclude"),
    **dict.fromkeys(("games", "plays", "rules"), "variants"),
    **dict.fromkeys(("env", "environment", "parameters", "params", "options"), "settings"),
}


@dataclass(frozen=True)
class Manifest:
    entry: str | None = None
    exclude: tuple[str, ...] = ()
    variants: tuple[str, ...] = ()  # empty for a bot that plays them all
    settings: Mapping[str, str] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()


def manifest_of(files: Mapping[str, bytes], *, lenient: bool = False) -> Manifest:
    name = same_but_for_case(MANIFEST, files)
    return Manifest() if name is None else read_manifest(files[name], lenient=lenient)


def read_manifest(content: bytes, *, lenient: bool = False) -> Manifest:
    """Raises PackageError. If `lenient`, a key with a bad value is ignored."""
    table, values = _parse(content), {}
    for key in (key for key in _KEYS if key in table):
        try:
            values[key] = _KEYS[key](table[key])
        except PackageError as error:
            if not lenient:
                raise PackageError(f"In {MANIFEST}: {error}") from None
    unknown = [key for key in table if key not in _KEYS][:_UNKNOWN_KEYS_SHOWN]
    return Manifest(**values, warnings=tuple(_about_unknown(key, table[key]) for key in unknown))


def _parse(content: bytes) -> dict[str, Any]:
    if len(content) > MAX_MANIFEST_BYTES:
        raise PackageError(f"{MANIFEST} is more than {MAX_MANIFEST_BYTES // 1024} KB.")
    # A line that was copied from a web page may have no-break spaces.
    lines = as_utf8(content).decode(errors="replace").replace("\xa0", " ").splitlines()
    try:
        return tomllib.loads("\n".join(lines))
    except (ValueError, RecursionError) as error:
        raise PackageError(
            f"{MANIFEST} can't be read: {error}. It takes lines such as "
            'entry = "src/player.py", with straight quotes and forward slashes.'
        ) from error


def _entry(value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise PackageError('The entry must be a name in quotes, such as "player.py".')
    return str(PurePosixPath(_as_path(value)))


def _exclude(value: object) -> tuple[str, ...]:
    patterns = _texts(value, 'exclude = ["tests", "*.log"]')
    if len(patterns) > MAX_PATTERNS or any(len(each) > MAX_PATTERN_LENGTH for each in patterns):
        raise PackageError(
            f"exclude takes at most {MAX_PATTERNS} patterns of {MAX_PATTERN_LENGTH} characters."
        )
    if any(pattern.startswith("!") for pattern in patterns):
        raise PackageError("exclude has no exceptions with !. List only what to leave out.")
    return tuple(map(_as_path, patterns))


def _variants(value: object) -> tuple[str, ...]:
    known = {_plain(name): slug for slug, each in VARIANTS.items() for name in (slug, each.title)}
    names, choices = _texts(value, 'variants = ["crapette"]'), ", ".join(VARIANTS)
    if not names:
        raise PackageError(f"variants is empty. Name one or more of {choices}, or remove the line.")
    for name in names:
        if _plain(name) not in known:
            nearest = _nearest(_plain(name), known)
            guess = f' Did you mean "{known[nearest]}"?' if nearest else ""
            raise PackageError(f"There is no variant {name[:60]!r}.{guess} They are {choices}.")
    chosen = {known[_plain(name)] for name in names}
    return tuple(slug for slug in VARIANTS if slug in chosen)


def _settings(value: object) -> dict[str, str]:
    if not isinstance(value, dict):
        raise PackageError("Write [settings] on a line, and under it lines such as DEPTH = 3.")
    for key in _KEYS:
        if key in value:  # in TOML, every line after [settings] belongs to it
            raise PackageError(f"The line {key} = ... must come before [settings]. Move it up.")
    settings = checked_settings(value)
    for name, text in settings.items():
        if "\ufffd" in text:
            raise PackageError(f"The setting {name} has a garbled letter. Save the file as UTF-8.")
    return settings


_KEYS: dict[str, Callable[[object], Any]] = {
    "entry": _entry,
    "exclude": _exclude,
    "variants": _variants,
    "settings": _settings,
}


def _about_unknown(key: str, value: object) -> str:
    ignored = f"{MANIFEST} has the unknown key {key[:60]!r}, which is ignored."
    if isinstance(value, dict) and (inside := [known for known in _KEYS if known in value]):
        return f"{ignored} Move {inside[0]} out of that table, to the top of the file."
    if nearest := _nearest(key.lower(), [*_KEYS, *_SYNONYMS]):
        return f"{ignored} Did you mean {_SYNONYMS.get(nearest, nearest)!r}?"
    if key.isupper():
        return f"{ignored} If it is a setting, put it under a line [settings]."
    return f"{ignored} The keys are {', '.join(_KEYS)}."


def _nearest(word: str, known: Iterable[str]) -> str | None:
    return next(iter(difflib.get_close_matches(word[:60], list(known), n=1, cutoff=0.7)), None)


def _texts(value: object, example: str) -> list[str]:
    items = value if isinstance(value, list) else [value]
    texts = [item.strip() if isinstance(item, str) else "" for item in items]
    if not all(texts):
        raise PackageError(f"{example.split()[0]} must be a list of names in quotes: {example}")
    return texts


def _as_path(text: str) -> str:
    return unicodedata.normalize("NFC", text.strip()).replace("\\", "/")


def _plain(name: str) -> str:
    """Without case, accents, spaces or hyphens."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", name.casefold())))
