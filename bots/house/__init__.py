"""The bots that ship with the project. Each is an ordinary bot, in a folder of its own."""

from pathlib import Path

NAMES: tuple[str, ...] = ("random", "beginner", "greedy", "planner", "expert")  # weakest first

_LAUNCHER = b"""\
from house_bot.main import choose

from bots.sdk import run

run(choose)
"""


def files(name: str) -> dict[str, bytes]:
    """Return the files of a house bot's package. Its entry point is main.py."""
    if name not in NAMES:
        raise ValueError(f"{name!r} is not a house bot: choose from {', '.join(NAMES)}")
    folder = Path(__file__).with_name(name)
    paths = [path for path in sorted(folder.glob("[!_.]*")) if path.suffix in (".py", ".npz")]
    if len(paths) == 1:
        return {"main.py": paths[0].read_bytes()}
    # Modules that import one another are a Python package here, and must stay one there.
    return {"main.py": _LAUNCHER} | {f"house_bot/{path.name}": path.read_bytes() for path in paths}
