"""The bots that ship with the project. Each is an ordinary bot in a folder of its own."""

from pathlib import Path

NAMES: tuple[str, ...] = ("random", "greedy")


def files(name: str) -> dict[str, bytes]:
    """Return the files of a house bot's package. Its entry point is main.py."""
    if name not in NAMES:
        raise ValueError(f"{name!r} is not a house bot: choose from {', '.join(NAMES)}")
    paths = sorted((Path(__file__).parent / name).iterdir())
    return {path.name: path.read_bytes() for path in paths if path.is_file()}
