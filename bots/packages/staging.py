"""Writing a package's files out as its compiler wants to find them."""

import re
from pathlib import Path, PurePosixPath

import msgspec

from bots.packages.entry import as_utf8
from bots.packages.package import Package
from bots.packages.runtimes import RUNTIMES, runtime_of

_HEADERS = (".h", ".hh", ".hpp")
_JAVA_NOISE = re.compile(r'//[^\n]*|/\*.*?(?:\*/|\Z)|"[^"\n]*"|\'[^\'\n]{1,2}\'', re.DOTALL)
_JAVA_LANDMARK = re.compile(
    r"[{}]|\bpackage\s+(?P<package>[\w.]{1,200})|(?P<main>\bvoid\s+main\s*\()"
    r"|(?P<public>\bpublic\s+(?:final\s+|abstract\s+)?)?\b(?:class|record|enum)\s+(?P<type>\w{1,60})"
)


class Layout(msgspec.Struct, frozen=True):
    """Where things ended up, for the runtime's commands."""

    entry: str
    sources: tuple[str, ...]
    main_class: str = ""
    settings: dict[str, str] = {}


def stage(package: Package, folder: Path) -> Layout:
    runtime = RUNTIMES[package.language]
    files, sources = dict(package.files), {}
    for path, content in package.files.items():
        suffix = PurePosixPath(path).suffix.lower()
        if runtime_of(path) or suffix in _HEADERS:
            files[path] = as_utf8(content)
        if suffix in runtime.suffixes:
            sources[path] = str(PurePosixPath(path).with_suffix(suffix))
    main_class = ""
    if package.language == "java":
        main_class, public_class = _java_classes(files[package.entry].decode(errors="replace"))
        if public_class:  # javac insists, though a browser may have saved it as "Main (1).java"
            sources[package.entry] = str(
                PurePosixPath(package.entry).with_name(f"{public_class}.java")
            )
    # Under both names: compilers know only lower-case extensions, but the source may use either.
    files = {name: files[path] for path, name in sources.items()} | files
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    settings = dict(package.manifest.settings)
    return Layout(
        sources[package.entry], tuple(sorted(set(sources.values()))), main_class, settings
    )


def _java_classes(source: str) -> tuple[str, str]:
    """The full name of the top-level class that has `main`, and the name of the public one."""
    depth, package, current, main, public = 0, "", "", "", ""
    for found in _JAVA_LANDMARK.finditer(_JAVA_NOISE.sub(" ", source)):
        depth += {"{": 1, "}": -1}.get(found[0], 0)
        if found["package"]:
            package = found["package"] + "."
        elif found["type"] and depth == 0:
            current = found["type"]
            public = current if found["public"] else public
        elif found["main"] and depth == 1 and (not main or current == public):
            main = current
    return package + (main or public or current), public
