"""What the conventions of every language answer."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import ClassVar

from bots.packages.layout import Layout
from bots.packages.project import Project, stem
from bots.packages.runtimes import UTF8_ONLY
from bots.packages.text import listed

_NOT_CODE = (
    r"//[^\n]*|/\*.*?(?:\*/|\Z)"
    r'|\bR"(\w{0,16})\(.*?(?:\)\1"|\Z)|"""\n.*?(?:"""|\Z)|"(?:[^"\\\n]|\\.)*+"?'
    r"|'(?:\\.[^'\n]{0,8}|[^'\\\n])'"
)


class Conventions:
    """How one language's projects are laid out. It only reads: it never runs a build tool."""

    languages: ClassVar[tuple[str, ...]]
    # Anything that might read standard input. Too wide is safe, and too narrow is not.
    input_signs: ClassVar[str]
    # What a failed build or a crash prints when a library is missing.
    missing_library_signs: ClassVar[str] = "(?!)"

    def __init__(self, project: Project) -> None:
        self.project = project
        self.sources = project.sources(*self.languages)
        self._code: dict[str, str] = {}

    def programs(self) -> list[str]:
        """The files that do something when they are started."""
        raise NotImplementedError

    def can_start(self, entry: str) -> bool:
        """False only if it is certain that this can't be taken as it always was."""
        return True

    def declared_programs(self) -> set[str]:
        """The files that the project's own build files say are its program."""
        return set()

    def names_of(self, path: str) -> set[str]:
        """The names by which other files use this one."""
        return {stem(path)}

    def names_used_by(self, path: str) -> set[str]:
        return set()

    def reads_input(self, path: str) -> bool:
        text = self.project.text(path)
        return self.project.is_too_large(path) or re.search(self.input_signs, text) is not None

    def reaching_input(self) -> set[str]:
        """The files that may read standard input, themselves or through others."""
        readers = filter(self.reads_input, self.sources)
        return reachable(readers, self.sources, self.names_of, self.names_used_by)

    def layout(self, entry: str) -> Layout:
        return self.plain_layout(entry)

    def plain_layout(self, entry: str) -> Layout:
        return Layout(entry, tuple(self.sources))

    def about_dependencies(self, entry: str) -> str:
        """A sentence about what the project asks for and won't get, if there is any such thing."""
        return ""

    def warnings(self, entry: str) -> list[str]:
        found = [self.about_dependencies(entry)]
        found += self.project.warnings.values()
        if self.languages[0] in UTF8_ONLY and (
            garbled := [*filter(self._is_garbled, self.sources)]
        ):
            found.append(f"Save {listed(garbled)} as UTF-8, or the accents in its code are lost.")
        return [sentence for sentence in found if sentence]

    def _is_garbled(self, path: str) -> bool:
        """Whether it has a byte that isn't UTF-8 anywhere but in a comment."""
        text = self.project.text(path)
        if "\ufffd" not in text or "\ufffd".encode() in self.project.files[path]:
            return False
        pieces = (found[0] for found in re.finditer(_NOT_CODE, text, flags=re.DOTALL))
        in_comments = sum(piece.count("\ufffd") for piece in pieces if piece.startswith("/"))
        return text.count("\ufffd") > in_comments

    def code(self, path: str) -> str:
        """Without comments and literals, for a language that writes them as C does."""
        if path not in self._code:
            self._code[path] = re.sub(_NOT_CODE, " ", self.project.text(path), flags=re.DOTALL)
        return self._code[path]


def reachable(
    start: Iterable[str],
    others: Iterable[str],
    asks_for: Callable[[str], set[str]],
    answers_to: Callable[[str], set[str]],
) -> set[str]:
    """The files of `start`, and the `others` that they lead to by a chain of names."""
    by_name = defaultdict(list)
    for path in others:
        for name in answers_to(path):
            by_name[name].append(path)
    found = set(start)
    waiting = list(found)
    while waiting and by_name:
        new = {path for name in asks_for(waiting.pop()) for path in by_name.pop(name, ())} - found
        found |= new
        waiting += new
    return found


def words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))
