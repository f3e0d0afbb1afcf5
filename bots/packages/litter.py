"""What tools leave in an author's folder, which is no part of the bot."""

from collections.abc import Callable

LITTER_FOLDERS = frozenset(
    {"__MACOSX", "__pycache__", "node_modules", "venv", ".venv"}
    | {".git", ".hg", ".svn", ".idea", ".vscode", ".ipynb_checkpoints"}
    | {".mypy_cache", ".pytest_cache", ".ruff_cache"}
)
_LITTER_FILES = frozenset({".DS_Store", "Thumbs.db", "desktop.ini", ".env"})

# A file that gives a tool's folder away whatever it is called, and what the tool puts beside it.
# An environment may have been made in the bot's own folder, so the rest of that folder stays.
_ENVIRONMENT = ("bin", "etc", "include", "Include", "lib", "Lib", "lib64", "Scripts", "share")
_MARKERS = {
    "pyvenv.cfg": _ENVIRONMENT,
    ".rustc_info.json": ("debug", "release", "CACHEDIR.TAG"),
}
_DEEPEST = 10


def litter_test(paths: list[str]) -> Callable[[str], bool]:
    """A function that says whether one of these paths is litter."""
    made_by_tools = set()
    for path in paths:
        *folder, name = path.split("/")
        made_by_tools |= {(*folder, beside) for beside in _MARKERS.get(name, ())}
    depths = {len(parts) for parts in made_by_tools if len(parts) <= _DEEPEST}

    def is_litter(path: str) -> bool:
        parts = tuple(path.split("/"))
        return (
            parts[-1] in _LITTER_FILES
            or parts[-1] in _MARKERS
            or parts[-1].startswith("._")
            or not LITTER_FOLDERS.isdisjoint(parts)
            or any(parts[:depth] in made_by_tools for depth in depths)
        )

    return is_litter
