"""Java as Maven, Gradle, IntelliJ and Eclipse leave it."""

import functools
import posixpath
import re
from typing import NamedTuple

from bots.packages.languages.base import Conventions, reachable, words
from bots.packages.layout import Layout
from bots.packages.project import Project, stem
from bots.packages.text import listed

MAX_CLASSPATH = 200
_LANDMARK = re.compile(
    r"[{}]|\bpackage\s++(?P<package>[\w.]{1,200})|(?P<main>\bvoid\s++main\s*+\()"
    r"|(?P<public>\bpublic\s++(?:(?:final|abstract|sealed)\s++)?)?"
    r"\b(?:class|record|enum|interface)\s++(?P<type>\w{1,60})"
)
_MAIN = re.compile(r"\bvoid\s++main\s*+\(")
_TEST_LIBRARY = re.compile(r"\bimport\s++(?:static\s++)?(?:org\.(?:junit|testng)|junit)\.")
_BUILD_FILES = r"pom\.xml|build\.gradle(?:\.kts)?"
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)|^[ \t]*+//[^\n]*", re.DOTALL | re.MULTILINE)
_MAIN_CLASS = re.compile(r"(?i)main[.-]?class(?:name|\.set)?[\s>=:(\"']{1,40}([\w.]{1,200})")
_MAVEN_DEPENDENCY = re.compile(r"<dependency>((?:(?!</?dependency>).)*+)", re.DOTALL)
_GRADLE_DEPENDENCY = re.compile(
    r"\b(?:implementation|api)[ (]{1,3}(?:[\"'][\w.-]+:|libs\.)([\w.-]{1,60})"
)
_MAVEN_MODULE = re.compile(r"<artifactId>([\w.-]{1,60})")
_RESOURCES = re.compile(r"(?:.*?/)??(?:resources|res)(?=/)")
_NOT_A_LIBRARY = re.compile(r"(?:^|/)(?:gradle/wrapper|\.mvn|out/artifacts)/")
_LOADS_BY_NAME = {"forName", "loadClass", "ServiceLoader"}  # so any class may be needed


class Classes(NamedTuple):
    """What one source file declares at its top level."""

    package: str  # with a final dot, unless it is empty
    main: str  # the one to start
    public: str
    names: frozenset[str]


class Java(Conventions):
    languages = ("java",)
    input_signs = r"System\s*+\.\s*+(?:in\b|console|\*)|FileDescriptor|/dev/|forName|\bIO\.|Loader"
    missing_library_signs = r"error: package \S+ does not exist|NoClassDefFoundError"

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self.classes = functools.cache(self._read_classes)

    def programs(self) -> list[str]:
        return [path for path in self.sources if self._has_main(path) and not self._is_test(path)]

    def can_start(self, entry: str) -> bool:
        copies = (path for path in self.sources if path != entry and stem(path) == stem(entry))
        if self._main_class(entry) in map(self._main_class, copies):
            return False  # javac refuses a class that is there twice
        if self._has_main(entry) or self.project.is_too_large(entry):
            return not self._is_test(entry)
        # It may inherit `main`, unless all that it extends is here and has none.
        parents = set(re.findall(r"\bextends\s++([\w.]+)", self.code(entry)))
        plain = {
            stem(path)
            for path in self.sources
            if stem(path) in parents and not {"main", "extends"} & self.names_used_by(path)
        }
        return parents != plain

    def declared_programs(self) -> set[str]:
        build_files = self.project.project_files(rf"{_BUILD_FILES}|MANIFEST\.MF")
        named = {name for x in build_files for name in _MAIN_CLASS.findall(self._build_text(x))}
        return {path for path in self.programs() if self._main_class(path) in named}

    def names_used_by(self, path: str) -> set[str]:
        return words(self.code(path))

    def names_of(self, path: str) -> set[str]:
        return {stem(path), *self.classes(path).names}

    def reaching_input(self) -> set[str]:
        return set(self.sources) if self._jars() else super().reaching_input()

    def plain_layout(self, entry: str) -> Layout:
        return Layout(entry, tuple(self.sources), self._main_class(entry))

    def layout(self, entry: str) -> Layout:
        sources = self._choose_sources(entry)
        roots = dict.fromkeys(self._source_root(path) for path in (entry, *sources))
        resources = dict.fromkeys(
            found[0]
            for path in self.project.files
            if (found := _RESOURCES.match(path)) and not self.project.is_side_file(found[0] + "/x")
        )
        classpath = [each for each in (*resources, *roots, *self._jars()) if each]
        return Layout(
            entry,
            tuple(sources),
            self._main_class(entry),
            classpath=tuple(classpath[-MAX_CLASSPATH:]),
        )

    def about_dependencies(self, entry: str) -> str:
        jars = " ".join(self._jars())
        build_files = self.project.project_files(_BUILD_FILES)
        modules = {self._module_name(path) for path in build_files}
        for path in build_files:
            text = self._build_text(path)
            asked = _GRADLE_DEPENDENCY.findall(text) + [
                name
                for dependency in _MAVEN_DEPENDENCY.findall(text)
                if "<scope>test" not in dependency
                for name in _MAVEN_MODULE.findall(dependency)[:1]
                if name not in modules
            ]
            # A version catalog writes commons-math3 as commons.math3.
            asked = [name for name in asked if name.replace(".", "-") not in jars]
            if missing := {name for name in asked if name not in jars and "junit" not in name}:
                return (
                    f"{path} asks for {listed(missing)}, but nothing is downloaded for a bot. "
                    "If it needs them, put their jars in its folder, such as in lib/."
                )
        return ""

    def _build_text(self, build_file: str) -> str:
        return _COMMENT.sub("", self.project.text(build_file))

    def _module_name(self, build_file: str) -> str:
        """In a pom.xml, it is the first artifact after the parent's."""
        own = self._build_text(build_file).rpartition("</parent>")[2]
        return next(iter(_MAVEN_MODULE.findall(own.partition("<dependenc")[0])), "")

    def _read_classes(self, path: str) -> Classes:
        depth, package, current, main, public, names = 0, "", "", "", "", set()
        for found in _LANDMARK.finditer(self.code(path)):
            depth += {"{": 1, "}": -1}.get(found[0], 0)
            if found["package"]:
                package = found["package"] + "."
            elif found["type"] and depth == 0:
                names.add(current := found["type"])
                public = current if found["public"] else public
            elif found["main"] and depth == 1 and (not main or current == public):
                main = current
        return Classes(package, main or public or current or stem(path), public, frozenset(names))

    def _choose_sources(self, entry: str) -> list[str]:
        """The entry's own project, and whatever that names in the rest of a workspace."""
        project, home = self.project, self._project_folder(entry)
        usable = [
            path
            for path in self.sources
            if stem(path) != "module-info"  # a bot runs on the class path
            and not self._is_test(path)
            and not project.is_build_output(path)
        ]
        own = {x for x in usable if x.startswith(home) and not project.is_side_file(x, entry)}
        # Where a class is there twice, the copy that is nearest to the entry point counts.
        root, chosen, declared = self._source_root(entry), [], set[str]()
        far = {
            x: (x != entry, x not in own, self._source_root(x) != root) for x in (entry, *usable)
        }
        for path in sorted(far, key=far.__getitem__):
            classes = self.classes(path)
            names = {classes.package + name for name in classes.names}
            if declared.isdisjoint(names) or not any(far[path][1:]):
                declared |= names
                chosen.append(path)
        core = own.intersection(chosen) | {entry}
        if any(self.names_used_by(path) & _LOADS_BY_NAME for path in core):
            return sorted(chosen)
        return sorted(reachable(core, chosen, self.names_used_by, self.names_of))

    def _project_folder(self, entry: str) -> str:
        markers = self.project.project_files(rf"{_BUILD_FILES}|\.project|.*\.iml")
        folders = [marker.removesuffix(posixpath.basename(marker)) for marker in markers]
        return max((folder for folder in folders if entry.startswith(folder)), key=len, default="")

    def _source_root(self, path: str) -> str:
        """The folder that its package starts from. IDEs look for resources there too."""
        inside = "/" + self.classes(path).package.replace(".", "/")
        return f"/{posixpath.dirname(path)}/".removesuffix(inside).strip("/")

    def _jars(self) -> list[str]:
        return [
            path
            for path in self.project.files
            if path.lower().endswith(".jar")
            and not (self.project.is_build_output(path) or _NOT_A_LIBRARY.search(path))
        ]

    def _main_class(self, path: str) -> str:
        classes = self.classes(path)
        return classes.package + classes.main

    def _has_main(self, path: str) -> bool:
        return _MAIN.search(self.code(path)) is not None

    def _is_test(self, path: str) -> bool:
        return _TEST_LIBRARY.search(self.code(path)) is not None
