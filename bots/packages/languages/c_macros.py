"""The macros that a C or C++ project's build file defines, and that its source can't do without.

One that the source tests with #if is left undefined, as it may belong to a debugging target.
"""

import posixpath
import re
from collections.abc import Iterator, Mapping

MAX_MACROS = 100

_CMAKE_LIST = re.compile(r"(?i)\b(?:add|target)_compile_definitions\s*+\(([^()]*+)")
_SOURCE_FOLDER = re.compile(r"\$\{(?:CMAKE|PROJECT|CMAKE_CURRENT)_(?:SOURCE|LIST)_DIR\}")
_MACRO = re.compile(r"""["']?(?:-D)?([A-Za-z]\w{0,63})=(.{1,240})""", re.ASCII)
_PLAIN_VALUE = re.compile(r"[\w./+-]+", re.ASCII)
_CONDITION = re.compile(r"^[ \t]*+#[ \t]*+(?:(?:el)?if.*|define[ \t]++\w+)", re.MULTILINE)


def macro_options(build_files: Mapping[str, str], code: str) -> list[str]:
    """`build_files` has the text of each by its path. Neither they nor `code` have comments."""
    values: dict[str, str] = {}
    for path, text in build_files.items():
        for name, value in _macros(path, text):
            values.setdefault(name, value)
    if not values:
        return []
    optional = set(re.findall(r"\w+", " ".join(_CONDITION.findall(code))))
    needed = set(re.findall(r"\w+", code)) - optional
    return [f"-D{name}={value}" for name, value in values.items() if name in needed][:MAX_MACROS]


def _macros(path: str, text: str) -> Iterator[tuple[str, str]]:
    folder, is_cmake = posixpath.dirname(path), path.endswith(".txt")
    words = [word for listed in _CMAKE_LIST.findall(text) for word in listed.split()]
    words += re.findall(r"""(?<![^\s=(])["']?-D[^\s()]++""", text)
    for word in words:
        if found := _MACRO.fullmatch(word):
            value = _SOURCE_FOLDER.sub(lambda _: folder or ".", found[2])
            # Make's shell removes one pair of plain quotes.
            is_text = value.startswith(('\\"', "'\"", '"\\"')) or (is_cmake and value[0] == '"')
            if _PLAIN_VALUE.fullmatch(value := value.strip("\\\"'")):
                yield found[1], f'"{value}"' if is_text else value
