"""Which pages the manual has, and the order in which the README's table lists them."""

import re
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import ladder

_PACKAGE = Path(ladder.__file__).parent
# A wheel carries the files inside the package; a checkout has them beside it.
ROOT = _PACKAGE / "manual" if (_PACKAGE / "manual").is_dir() else _PACKAGE.parent
DOCS = ROOT / "docs"

_ROW = re.compile(r"^\|([^|\n]*)\| \[(.+?)\]\((\S+\.md)\) \| (.+) \|$", re.MULTILINE)


class Listed(NamedTuple):
    """A row of the README's table of pages."""

    readers: str
    title: str
    name: str
    about: str  # in Markdown


def page_name(file: str) -> str:
    """The name in a page's address, from its file's."""
    return PurePosixPath(file).stem.lower()


def find_pages() -> dict[str, Path]:
    return {page_name(file.name): file for file in [*DOCS.glob("*.md"), ROOT / "CONTRIBUTING.md"]}


def list_contents() -> list[Listed]:
    table = (ROOT / "README.md").read_text("utf-8").partition("\n## Documentation\n")[2]
    contents, readers = [], ""
    for first_cell, title, file, about in _ROW.findall(table):
        readers = first_cell.strip() or readers
        contents.append(Listed(readers, title, page_name(file), about))
    return contents
