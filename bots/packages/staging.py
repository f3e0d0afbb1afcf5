"""Writing a package's files out as its compiler wants to find them."""

from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from bots.packages.languages import conventions_of
from bots.packages.languages.java import Java
from bots.packages.layout import Layout
from bots.packages.package import Package
from bots.packages.project import HEADERS, Project
from bots.packages.runtimes import UTF8_ONLY, runtime_of
from bots.packages.text import as_utf8

__all__ = ["Layout", "plan", "stage"]


def stage(package: Package, folder: Path) -> Layout:
    layout, files = plan(package)
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    return layout


def plan(package: Package) -> tuple[Layout, dict[str, bytes]]:
    """How to build it, and the files to build it from."""
    settings, variants = dict(package.manifest.settings), package.manifest.variants
    conventions = conventions_of(Project(package.files), package.language)
    if conventions is None:  # an executable
        return Layout(package.entry, (), settings=settings, variants=variants), package.files
    files = {path: _for_the_compiler(path, content) for path, content in package.files.items()}
    names = {path: _with_lower_case_suffix(path) for path in conventions.sources}
    if isinstance(conventions, Java) and (public := conventions.classes(package.entry).public):
        # javac insists, though a browser may have saved it as "Main (1).java".
        names[package.entry] = str(PurePosixPath(package.entry).with_name(f"{public}.java"))
    best, plain = (
        replace(
            layout,
            entry=names[layout.entry],
            sources=tuple(sorted({names[path] for path in layout.sources})),
            settings=settings,
            variants=variants,
        )
        for layout in (conventions.layout(package.entry), conventions.plain_layout(package.entry))
    )
    # Under both names: compilers know only lower-case extensions, but the source may use either.
    files = {name: files[path] for path, name in names.items()} | files
    files = {path: text.encode() for path, text in best.added_files.items()} | files
    return replace(best, plain=None if best == plain else plain), files


def _for_the_compiler(path: str, content: bytes) -> bytes:
    runtime = runtime_of(path)
    if runtime and runtime.slug in UTF8_ONLY:
        return as_utf8(content).decode(errors="replace").encode()
    return as_utf8(content) if runtime or path.lower().endswith(HEADERS) else content


def _with_lower_case_suffix(path: str) -> str:
    return str(PurePosixPath(path).with_suffix(PurePosixPath(path).suffix.lower()))
