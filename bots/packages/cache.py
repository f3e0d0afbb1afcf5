"""A cache of folders, each of which appears whole or not at all."""

import errno
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bots.sandbox import SandboxError, Scratch, sweep

KEPT_DAYS = 30


class Cache:
    def __init__(self, folder: Path) -> None:
        self.builds = folder / "builds"
        self.scratch = folder / "scratch"

    @contextmanager
    def making(self, folder: Path) -> Iterator[Path]:
        """An empty folder, which becomes `folder` afterwards unless another process's did first."""
        with Scratch(self.scratch) as scratch:
            draft = scratch.path / "draft"
            try:
                draft.mkdir()
                yield draft
                folder.parent.mkdir(exist_ok=True)
                draft.rename(folder)
            except OSError as error:
                if error.errno not in (errno.ENOTEMPTY, errno.EEXIST) or not folder.exists():
                    raise SandboxError(f"the cache could not be written: {error}") from error

    def discard(self, folder: Path) -> None:
        with Scratch(self.scratch) as scratch, suppress(OSError):
            folder.rename(scratch.path / "old")

    def tidy(self) -> None:
        """Remove what killed processes left behind, and builds that haven't been used for long."""
        sweep(self.scratch)
        for folder in self.builds.glob("*"):
            with suppress(OSError):
                if folder.stat().st_mtime < time.time() - KEPT_DAYS * 86_400:
                    self.discard(folder)
