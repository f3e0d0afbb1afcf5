"""A package's files, as each language's conventions read them."""

import json
import posixpath
import re
import tomllib
from collections.abc import Mapping
from typing import Any

from bots.packages.build_output import build_output_test
from bots.packages.runtimes import runtime_of
from bots.packages.text import as_utf8
from bots.sandbox import MB

HEADERS = (".h", ".hh", ".hpp", ".hxx", ".inl", ".ipp", ".tpp")
MOST_SOURCE_READ = 4 * MB  # past this, the largest files are compiled but not looked into
_LARGEST_PROJECT_FILE = MB // 4
_PROJECT_FILES_READ = 50

_SIDE_FOLDER = re.compile(
    r"(unit_?|integration_?)?test(s|ing)?|__tests__|specs?|bench(es|marks?)?|examples?|samples?"
    r"|demos?|tools?|scripts|fuzz|docs?|old|backups?|_deps|googletest|gtest|catch2",
    re.IGNORECASE,
)
_TEST_FILE = re.compile(
    r"(?i:(unit_?)?tests?([_-].*)?|.*[_.-](tests?|spec)|conftest|.*\.config|\..*)|.*Tests?|Test[A-Z].*"
)


class Project:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.files = files
        self.is_build_output = build_output_test(files)
        self._sources: dict[str, list[str]] = {}
        for path in files:
            if runtime := runtime_of(path):
                self._sources.setdefault(runtime.slug, []).append(path)
        self.headers = [path for path in files if path.lower().endswith(HEADERS)]
        self.warnings: dict[str, str] = {}  # about the files that `table` couldn't read
        self._texts: dict[str, str] = {}
        self._too_large: set[str] = set()
        total = 0
        for path in sorted([*self.sources(), *self.headers], key=lambda path: len(files[path])):
            if (total := total + len(files[path])) > MOST_SOURCE_READ:
                self._too_large.add(path)

    def sources(self, *languages: str) -> list[str]:
        """In these languages, or else in any."""
        return [path for slug in languages or self._sources for path in self._sources.get(slug, ())]

    def is_too_large(self, path: str) -> bool:
        return path in self._too_large

    def text(self, path: str) -> str:
        if path not in self._texts:
            content = b"" if self.is_too_large(path) else self.files[path][:MOST_SOURCE_READ]
            self._texts[path] = re.sub("\r\n?", "\n", as_utf8(content).decode(errors="replace"))
        return self._texts[path]

    def project_files(self, pattern: str) -> list[str]:
        """The build tools' own files whose names match, topmost first."""
        found = [
            path
            for path, content in self.files.items()
            if re.fullmatch(pattern, posixpath.basename(path))
            and len(content) <= _LARGEST_PROJECT_FILE
            and not self.is_build_output(path)
        ]
        return sorted(found, key=lambda path: path.count("/"))[:_PROJECT_FILES_READ]

    def table(self, path: str) -> dict[str, Any]:
        """A TOML or JSON file. It is another tool's, so a broken one gets only a warning."""
        parse = json.loads if path.endswith(".json") else tomllib.loads
        try:
            return table_in(parse(self.text(path)))
        except (ValueError, RecursionError) as error:
            self.warnings[path] = f"{path} is ignored, since it can't be read: {error!s:.200}."
            return {}

    def is_side_file(self, path: str, entry: str = "") -> bool:
        """Whether it is a test, a tool or a build's output. The entry's folders never count."""
        shared = posixpath.commonpath([posixpath.dirname(path), posixpath.dirname(entry)])
        *folders, name = path[len(shared) :].split("/")
        return (
            any(map(_SIDE_FOLDER.fullmatch, folders))
            or _TEST_FILE.fullmatch(stem(name)) is not None
            or self.is_build_output(path)
        )


def stem(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path))[0]


def beside(file: str, name: str) -> str:
    """The path that `name` means when it is written in `file`."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(file), name.replace("\\", "/")))


def table_in(parent: object, *keys: str) -> dict[str, Any]:
    """A table in parsed TOML or JSON, or an empty one if something else is there."""
    for key in keys:
        parent = parent.get(key) if isinstance(parent, dict) else None
    return parent if isinstance(parent, dict) else {}
