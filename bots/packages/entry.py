"""Finding a bot's entry point among its files."""

import difflib
import re
from collections.abc import Callable, Iterable, Mapping

from bots.packages.errors import PackageError
from bots.packages.languages import CONVENTIONS, Conventions, executables
from bots.packages.manifest import MANIFEST, manifest_of
from bots.packages.project import Project, stem
from bots.packages.runtimes import RUNTIMES, runtime_of
from bots.packages.text import as_utf8, listed, same_but_for_case

__all__ = [
    "MANIFEST",
    "about_another_program",
    "as_utf8",
    "entry_by_name",
    "find_entry",
    "how_to_name",
]


def find_entry(files: Mapping[str, bytes]) -> str:
    """What bot.toml names, or else the file that a person would start. Raises PackageError."""
    if not files:
        raise PackageError("There are no files in it.")
    if (named := manifest_of(files, lenient=True).entry) is not None:
        return _named_file(named, files)
    usual = entry_by_name(files)
    if usual and len(files) == 1:
        return usual
    search = _Search(Project(files))
    if usual and search.language_of[usual].can_start(usual):
        return usual if usual in search.reaching_input(usual) else search.in_place_of(usual)
    return search.choose(usual)


def entry_by_name(files: Mapping[str, bytes]) -> str | None:
    """The only source file, or the one topmost main.* or bot.*."""
    sources = [path for path in files if runtime_of(path)]
    candidates = sources if len(sources) == 1 else _topmost(filter(_is_conventional, sources))
    return candidates[0] if len(candidates) == 1 else None


def how_to_name(example: str) -> str:
    return f'put a line such as entry = "{example}" in a file {MANIFEST}, at the top of its folder'


def about_another_program(conventions: Conventions, entry: str) -> list[str]:
    """A warning, if main.* or bot.* is started though the project's build file names another."""
    declared = conventions.declared_programs()
    if not declared or entry in declared:
        return []
    others = declared & set(conventions.programs()) & conventions.reaching_input()
    return [
        f"{entry} is started, though the project's build file names {other}. "
        f"To choose, {how_to_name(other)}."
        for other in sorted(others)[:1]
    ]


class _Search:
    def __init__(self, project: Project) -> None:
        self._project, self._files = project, project.files
        self._languages = [kind(project) for kind in CONVENTIONS]
        self.language_of: dict[str, Conventions] = {
            path: language for language in self._languages for path in language.sources
        }
        self._readers: dict[Conventions, set[str]] = {}

    def reaching_input(self, path: str) -> set[str]:
        language = self.language_of[path]
        if language not in self._readers:
            self._readers[language] = language.reaching_input()
        return self._readers[language]

    def in_place_of(self, usual: str) -> str:
        """`usual` never reads a request, so it gives way if another file is clearly the bot."""
        own = self._own(self._programs())
        found = self._narrow([path for path in own if path in self.reaching_input(path)])
        found = found or executables.usable_executables(self._files, self._executables())
        if not found and (self._project.is_side_file(usual) or not _is_conventional(usual)):
            self._refuse_other_languages()
        return found[0] if len(found) == 1 else usual

    def choose(self, usual: str | None) -> str:
        programs, sources = self._programs(), list(self.language_of)
        found = self._narrow(self._own(programs))
        if not found:
            found = executables.usable_executables(self._files, self._executables())
            found = _keep(found, lambda path: not self._project.is_side_file(path))
        if not found and not usual:
            self._refuse_other_languages()
        declared = [path for each in self._languages for path in each.declared_programs()]
        found = (
            found
            or self._narrow(programs)
            or [path for path in [usual, *declared] if path and path in self.language_of][:1]
            or self._not_used_by_each_other(_topmost(filter(_is_conventional, sources)))
        )
        if len(found) == 1:
            return found[0]
        problem = f"{self._why_unclear(found)} The files are: {listed(self._files)}."
        raise PackageError(" ".join([*self._project.warnings.values(), problem]))

    def _why_unclear(self, found: list[str]) -> str:
        if found:
            example = min(found, key=lambda path: (stem(path).lower() != "main", path))
            return (
                f"There is more than one entry point: {listed(found)}. "
                f"To say which is the bot, {how_to_name(example)}."
            )
        if self.language_of:
            return (
                "There is no entry point. Call it main.* or bot.*, or "
                f"{how_to_name(_topmost(self.language_of)[0])}."
            )
        suffixes = ", ".join(runtime.suffixes[0] for runtime in RUNTIMES.values())
        return (
            f"There is no entry point: no file ends in any of {suffixes}, "
            "and none is a static Linux executable."
        )

    def _narrow(self, paths: list[str]) -> list[str]:
        """Apply each clue in turn, unless it would leave nothing."""
        declared = {path for each in self._languages for path in each.declared_programs()}
        paths = _keep(paths, lambda path: path in self.reaching_input(path))
        paths = _keep(paths, declared.__contains__)
        if named := _topmost(x for x in paths if _is_conventional(x) or _is_default(x)):
            paths = self._not_used_by_each_other(named)
        paths = _keep(paths, lambda path: self.language_of[path].reads_input(path))
        return self._not_used_by_each_other(paths)

    def _not_used_by_each_other(self, paths: list[str]) -> list[str]:
        used = {
            (language, name)
            for path in paths
            for language in [self.language_of[path]]
            for name in language.names_used_by(path) - language.names_of(path)
        }
        return _keep(paths, lambda path: (self.language_of[path], stem(path)) not in used)

    def _programs(self) -> list[str]:
        return sorted(path for language in self._languages for path in language.programs())

    def _own(self, paths: list[str]) -> list[str]:
        return [path for path in paths if not self._project.is_side_file(path)]

    def _executables(self) -> list[str]:
        return [
            path
            for path, content in self._files.items()
            if executables.is_executable(path, content) and not self._project.is_build_output(path)
        ]

    def _refuse_other_languages(self) -> None:
        own = [path for path in self._files if not self._project.is_build_output(path)]
        advice = executables.about_other_language(own)
        if advice or not self.language_of:
            for path in _topmost(self._executables())[:1]:
                try:
                    executables.processor_of(path, self._files[path])
                except PackageError as error:
                    raise PackageError(f"{advice} {error}".strip()) from None
        if advice:
            raise PackageError(advice)


def _named_file(named: str, files: Mapping[str, bytes]) -> str:
    usable = [x for x in files if runtime_of(x) or executables.is_executable(x, files[x])]
    if found := same_but_for_case(named, usable):
        return found
    if advice := executables.about_other_language([named[:240]]):
        raise PackageError(advice)
    nearest = difflib.get_close_matches(named[:240], usable[:200], n=1)
    nearest = [path for path in usable if path.endswith(f"/{named}")] or nearest
    guess = f' Did you mean "{nearest[0]}"?' if nearest else ""
    raise PackageError(
        f"{MANIFEST} names {named[:200]!r}, which is no source file or executable of the bot."
        f"{guess} The files are: {listed(files)}."
    )


def _keep(paths: list[str], test: Callable[[str], bool]) -> list[str]:
    return [path for path in paths if test(path)] or paths


def _is_conventional(path: str) -> bool:
    return stem(path).lower() in ("main", "bot")


def _is_default(path: str) -> bool:
    """Whether its runtime would start it, if given only its folder."""
    return re.search(r"(^|/)(index\.[cm]?js|__main__\.py)$", path) is not None


def _topmost(paths: Iterable[str]) -> list[str]:
    ordered = sorted(paths, key=lambda path: path.count("/"))
    return [path for path in ordered if path.count("/") == ordered[0].count("/")]
