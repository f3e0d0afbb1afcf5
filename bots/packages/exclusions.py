"""The files that bot.toml leaves out."""

import fnmatch
import functools
import itertools
import re
from collections.abc import Callable, Iterable

from bots.packages.manifest import MANIFEST

# Of a path. These bound the work for an archive whose paths will be refused anyway.
_LONGEST, _DEEPEST = 300, 20


def exclusion_test(patterns: Iterable[str]) -> Callable[[str], bool]:
    """A function that says whether a path, or a folder that it is in, matches a pattern.

    As in .gitignore, a pattern with no slash inside it matches a name at any depth.
    """
    names, paths = [], []
    for pattern in patterns:
        plain = pattern.rstrip("/")
        if plain.startswith("**/") and "/" not in plain[3:]:
            names.append(plain[3:])
        elif "/" in plain:
            plain = plain.removeprefix("./").lstrip("/")
            paths += [plain, plain.replace("**/", "")]  # `**/` also stands for no folder at all
        else:
            names.append(plain)
    is_name, is_path = _matcher(names), _matcher(paths)

    @functools.cache
    def matches(path: str) -> bool:
        return bool(is_name(path.rpartition("/")[2]) or is_path(path))

    def is_excluded(path: str) -> bool:
        if not (names or paths) or path.casefold() == MANIFEST:
            return False
        ends = itertools.islice(re.finditer("/|$", path[:_LONGEST]), _DEEPEST)
        return any(matches(path[: end.start()]) for end in ends)

    return is_excluded


def _matcher(patterns: list[str]) -> Callable[[str], object]:
    return re.compile("|".join(map(fnmatch.translate, patterns)) or "(?!)").match
