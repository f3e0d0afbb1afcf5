"""What build tools and IDEs make from an author's source.

Unlike litter, it stays in a package that is usable with it, since leaving it out would change
the digests of versions that are already stored. It is never compiled.
"""

import posixpath
import re
from collections.abc import Callable, Collection

_FOLDERS = re.compile(
    r"(?:^|/)(?:CMakeFiles|cmake-build-[^/]*|DerivedData|\.vs|\.gradle|\.metadata|\.cache"
    r"|\.?zig-cache|(?:x64|x86|Win32|ARM64)/(?:Debug|Release))/"
)
_FILES = re.compile(
    r"\.(?:o|gch|pch|ipch|pdb|ilk)$|(?:^|/)(?:CMakeCache\.txt|cmake_install\.cmake"
    r"|compile_commands\.json)$|(?:^|/)(?:bin|out)/.*\.class$"
)
# A tool's own file, and the folder that it builds into.
_BESIDE = {
    "pom.xml": "target",
    "Cargo.toml": "target",
    "build.gradle": "build",
    "build.gradle.kts": "build",
}
# Generated headers, and the libraries that CMake or Maven fetched.
_STILL_NEEDED = re.compile(
    r"(?!.*(?:CMakeFiles|_deps)/).*\.h(?:pp)?$|.*/_deps/[^/]+-src/include/"
    r"|(?:.*/)?target/(?:dependency|libs?)/[^/]+\.jar$"
)
_CMAKE_PROBE = re.compile(r"CMakeFiles/.*/CMakeC(?:XX)?CompilerId\.(c|cpp)$")
_DEEPEST = 10


def build_output_test(paths: Collection[str]) -> Callable[[str], bool]:
    """A function that says whether one of these paths was made by a build."""
    present, folders = set(paths), set()
    for path in paths:
        folder, name = posixpath.split(path)
        if name in _BESIDE:
            folders.add(posixpath.join(folder, _BESIDE[name]))
        elif name in ("CMakeCache.txt", "build.ninja"):
            beside = {posixpath.join(folder, own) for own in ("CMakeLists.txt", "meson.build")}
            if present.isdisjoint(beside):  # or else it was built among the source
                folders.add(folder)
    # Nor is a folder that holds everything.
    folders -= {"", posixpath.commonpath(paths) if paths else ""}

    def is_output(path: str) -> bool:
        parts = path.split("/", _DEEPEST)
        is_inside = any("/".join(parts[:depth]) in folders for depth in range(1, len(parts)))
        is_made = is_inside or _FOLDERS.search(path) or _FILES.search(path[-300:])
        return bool(is_made) and not _STILL_NEEDED.match(path)

    return is_output


def languages_probed_by_cmake(paths: Collection[str]) -> set[str]:
    """CMake leaves a program with a `main` in each language that it has set up."""
    return {found[1] for path in paths if (found := _CMAKE_PROBE.search(path))}
