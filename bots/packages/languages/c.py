"""C and C++ as CMake, Make and the common IDEs leave them."""

import posixpath
import re
from collections import defaultdict

from bots.packages.languages.base import Conventions, reachable
from bots.packages.languages.c_macros import macro_options
from bots.packages.layout import Layout
from bots.packages.project import Project, beside, stem
from bots.packages.runtimes import runtime_of
from bots.sandbox import IS_WINDOWS

MAX_ALIASES = 200
_ALIAS_FOLDER = ".header-aliases"

_INCLUDE = re.compile(r'^[ \t]*+#[ \t]*+include[ \t]*+([<"])([^>"\n]{1,240})', re.MULTILINE)
_LANDMARK = re.compile(
    r"^[ \t]*+#[ \t]*+(?P<directive>\w+)[^\n]*|[{}]"
    r"|(?<![\w:.>])(?P<main>main)\s*+\([^(){};]{0,200}\)[^{};()#]{0,40}(?=\{)",
    re.MULTILINE,
)
_CONDITION = re.compile(r"^[ \t]*+#[ \t]*+if(?!ndef \w*H(?:PP)?_*$)", re.MULTILINE)  # but a guard
_FILE_NAME = re.compile(r"[\w.+-]++")
_TARGET = re.compile(r"add_executable\s*+\(\s*+([^\s()]++)([^()]*+)", re.IGNORECASE)
_PROJECT = re.compile(r"\bproject\s*+\(\s*+([\w.-]+)", re.IGNORECASE)
_COMPUTED_SOURCES = re.compile(r"(?i)\bGLOB(?:_RECURSE)?\b|aux_source_directory|[*}]\.c")
_NEWER_STANDARD = re.compile(r"CXX_STANDARD\s++2[36]|cxx_std_2[36]|std=(?:c|gnu)\+\+2[36bc]")
_TEST_LIBRARY = re.compile(
    r"(?:gtest|gmock|catch2|doctest|boost/test|cppunit|CUnit|criterion|benchmark)/.*"
    r"|(?:CppUnitTest|catch|doctest|cmocka)\.h(?:pp)?"
)
_BUILD_FILES = r"CMakeLists\.txt|(?:GNUm|M|m)akefile"
_SOURCE_LISTS = r"CMakeLists\.txt|.*\.(?:cmake|vcxproj|cbp)"


class CFamily(Conventions):
    languages = ("c", "cpp")
    input_signs = r"(?i)stdin|cin\b|scanf|getchar|\bgets\b|\b(?:read|fdopen|syscall) *\(|/dev/"

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        found = {path: self._find_main(path) for path in self.sources}
        self._mains = {path: is_sure for path, is_sure in found.items() if is_sure is not None}

    def programs(self) -> list[str]:
        own = [path for path in self._mains if not self.project.is_side_file(path)]
        sure = [path for path in own if self._mains[path]]
        return sure or own or list(self._mains)

    def can_start(self, entry: str) -> bool:
        """Two `main`s never linked."""
        return sum(self._mains.get(path, False) for path in self._same_language(entry)) < 2

    def declared_programs(self) -> set[str]:
        """The sources of the CMake target that has the project's name."""
        for path in self.project.project_files(r"CMakeLists\.txt")[:1]:
            text = self._without_comments(path)
            own = {*_PROJECT.findall(text), "${PROJECT_NAME}", "${CMAKE_PROJECT_NAME}"}
            lists = [sources for target, sources in _TARGET.findall(text) if target in own]
            return {beside(path, name.strip('"')) for each in lists for name in each.split()}
        return set()

    def reaching_input(self) -> set[str]:
        readers = set(filter(self.reads_input, [*self.sources, *self.project.headers]))
        # Any program may call a file that has no `main`.
        if any(not self._mains.get(path) for path in readers) or self._includes_other_files():
            return set(self.sources)
        return readers | {path for path in self.sources if readers and not self._mains.get(path)}

    def plain_layout(self, entry: str) -> Layout:
        return Layout(entry, tuple(self._same_language(entry)))

    def layout(self, entry: str) -> Layout:
        sources = self._choose_sources(entry)
        is_c = {path: _language(path) == "c" for path in (entry, *sources)}
        options, aliases = self._find_includes(sources)
        options += self._macro_options(sources)
        if self._asks_for_a_newer_standard() and not is_c[entry]:
            options.append("-std=gnu++2b")
        # A file that nothing names may still matter, if it registers itself at the start.
        drops_files = not set(sources).issuperset(self._same_language(entry))
        is_mixed = len(set(is_c.values())) > 1
        if is_mixed and is_c[entry]:
            options += ["-std=gnu++20", "-Wl,--no-as-needed", "-lstdc++"]
        elif is_mixed and self._has_c_linkage():  # or else they link only if compiled as C++
            options += ["-std=gnu17", "-xc", *(f"./{path}" for path in sources if is_c[path])]
            options.append("-xnone")
            sources = [path for path in sources if not is_c[path]]
        return Layout(
            entry,
            tuple(sources),
            options=tuple(options),
            added_files=aliases,
            tries_plain_first=drops_files and self.can_start(entry),
        )

    def _choose_sources(self, entry: str) -> list[str]:
        """The entry's program, without other programs, tests, or files that others include."""
        project, mains = self.project, self.programs()
        main = entry if entry in self._mains or len(mains) != 1 else mains[0]
        takes_both = _language(entry) == "cpp" or self._has_c_linkage()
        usable = [
            path
            for path in (self.sources if takes_both else self._same_language(entry))
            if not self._mains.get(path) and not project.is_build_output(path)
        ]
        listed, tests = self._listed_names(main), self._tests()
        core = {entry, main} | {
            path
            for path in usable
            if not project.is_side_file(path, main)
            and path not in tests
            and (not listed or posixpath.basename(path) in listed)
        }
        # A file in tools/, say, is needed after all if its header is, unless that is taken.
        taken = set(map(stem, core))
        spare = [path for path in usable if stem(path) not in taken]
        needed = reachable(core, [*project.headers, *spare], self._included_stems, self.names_of)
        included = {found for path in needed for found in self._included_sources(path)}
        return sorted((needed - set(project.headers) - included) | {main})

    def _tests(self) -> set[str]:
        """The files that include a test library, themselves or through a header beside them."""
        project, files = self.project, [*self.sources, *self.project.headers]
        names = {path: {x for _, x in _INCLUDE.findall(project.text(path))} for path in files}
        # With its own copy of the library, a file of the bot may hold its tests too.
        own = set(map(posixpath.basename, project.headers))
        direct = {
            path
            for path in files
            if any(
                _TEST_LIBRARY.fullmatch(x) and posixpath.basename(x) not in own for x in names[path]
            )
            and not _CONDITION.search(project.text(path))
        }
        return direct | {x for x in files if any(beside(x, name) in direct for name in names[x])}

    def _includes_other_files(self) -> bool:
        """Whether it includes a file of its own whose name, such as io.inc, isn't a source's."""
        files = {*self.sources, *self.project.headers}
        others = {posixpath.basename(path) for path in self.project.files if path not in files}
        names = (name for path in files for _, name in _INCLUDE.findall(self.project.text(path)))
        return not others.isdisjoint(map(posixpath.basename, names))

    def _included_stems(self, path: str) -> set[str]:
        return {stem(name) for _, name in _INCLUDE.findall(self.project.text(path))}

    def _included_sources(self, path: str) -> set[str]:
        names = {name for _, name in _INCLUDE.findall(self.project.text(path)) if runtime_of(name)}
        near = {name: beside(path, name) for name in names}
        return {found if found in self.project.files else name for name, found in near.items()}

    def _find_includes(self, sources: list[str]) -> tuple[list[str], dict[str, str]]:
        """The options and the added files without which an #include wouldn't find its file."""
        files, by_name = self.project.files, defaultdict(list)
        for path in sorted(files, key=lambda path: (self.project.is_side_file(path), len(path))):
            by_name[posixpath.basename(path).casefold()].append(path)
        options: dict[str, None] = {}
        searched: dict[str, str | None] = {}
        aliases: dict[str, str] = {}
        reached, seen = list(sources), set(sources)
        for path in reached:
            for mark, name in _INCLUDE.findall(self.project.text(path)):
                alike = by_name.get(posixpath.basename(beside("", name)).casefold(), [])
                near = [beside(path, name)] if mark == '"' else []
                found = next((way for way in (*near, beside("", name)) if way in files), None)
                if found is None:
                    if name not in searched:
                        searched[name] = next((x for x in alike if x.endswith(f"/{name}")), None)
                    if found := searched[name]:
                        options[_include_option(mark, found.removesuffix(f"/{name}"))] = None
                is_missed = found is None or "\\" in name
                if is_missed and near and len(aliases) < MAX_ALIASES and _can_alias(name):
                    found = found or _as_on_windows(near[0], name, alike[:MAX_ALIASES])
                    if found:
                        up = "../" * (name.count("/") + 1)
                        aliases[f"{_ALIAS_FOLDER}/{name}"] = f'#include "{up}{found}"\n'
                if found and found not in seen:
                    seen.add(found)
                    reached.append(found)
        if aliases:  # searched last, so that they hide nothing
            options[f"-idirafter./{_ALIAS_FOLDER}"] = None
        return ["-iquote.", *options] if options else [], aliases

    def _listed_names(self, main: str) -> set[str]:
        """The file names in the project's lists of sources. Empty if it has no full lists."""
        lists = self.project.project_files(_SOURCE_LISTS)
        text = "\n".join(map(self._without_comments, lists))
        name = posixpath.basename(main)
        if any(name in _FILE_NAME.findall(files) for _, files in _TARGET.findall(text)):
            # The files of the project's other programs aren't this one's.
            text = _TARGET.sub(lambda x: x[0] if name in _FILE_NAME.findall(x[2]) else "", text)
        names = set(_FILE_NAME.findall(text))
        is_full = name in names and not _COMPUTED_SOURCES.search(text)
        return names if is_full else set()

    def _macro_options(self, sources: list[str]) -> list[str]:
        paths = self.project.project_files(_BUILD_FILES)
        if not paths:
            return []
        code = "\n".join(map(self.code, [*sources, *self.project.headers]))
        return macro_options({path: self._without_comments(path) for path in paths}, code)

    def _asks_for_a_newer_standard(self) -> bool:
        build_files = self.project.project_files(_BUILD_FILES)[:1]
        return any(_NEWER_STANDARD.search(self._without_comments(path)) for path in build_files)

    def _has_c_linkage(self) -> bool:
        texts = map(self.project.text, [*self.sources, *self.project.headers])
        return any(re.search(r'extern\s*+"C"', text) for text in texts)

    def _without_comments(self, build_file: str) -> str:
        return re.sub(r"#[^\n]*", "", self.project.text(build_file))

    def _same_language(self, entry: str) -> list[str]:
        return self.project.sources(_language(entry))

    def _find_main(self, path: str) -> bool | None:
        """True if it defines `main`, False if that depends on the preprocessor, or else None."""
        if "main" not in self.project.text(path):
            return None
        depth, conditions, result = 0, 0, None
        for found in _LANDMARK.finditer(self.code(path)):
            if directive := found["directive"]:
                conditions += directive.startswith("if") - (directive == "endif")
            elif not found["main"]:
                depth += 1 if found[0] == "{" else -1
            elif depth <= 0:
                result = result or conditions == 0
        return result


def _language(path: str) -> str:
    return "c" if path.lower().endswith(".c") else "cpp"


def _include_option(mark: str, folder: str) -> str:
    """Only an include folder may hide a header of the system's, such as <time.h>."""
    if mark == '"':
        return f"-iquote./{folder}"
    is_for_headers = posixpath.basename(folder).lower() in ("include", "includes", "inc", "headers")
    return f"-I./{folder}" if is_for_headers else f"-idirafter./{folder}"


def _can_alias(name: str) -> bool:
    """Whether a file of this name would be inside the folder of aliases."""
    is_inside = {"", ".", ".."}.isdisjoint(name.split("/"))
    return is_inside and not IS_WINDOWS and name.isprintable() and len(name.encode()) <= 240


def _as_on_windows(near: str, name: str, paths: list[str]) -> str | None:
    """The file that is meant where case doesn't matter, and a backslash is a slash."""
    ending = f"/{beside('', name)}".casefold()
    found = [path for path in paths if path.casefold() == near.casefold()]
    found += [path for path in paths if f"/{path}".casefold().endswith(ending)]
    return next(iter(found), None)
