"""A cache of folders, each of which appears whole or not at all.

A process holds a shared lock on each build that it uses, and eviction needs the exclusive lock.
"""

import errno
import os
import shutil
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from bots.sandbox import IS_WINDOWS, MB, SandboxError, Scratch, sweep
from bots.sandbox.scratch import bytes_under, claim_if_unused, lock_folder

if not IS_WINDOWS:
    import fcntl

KEPT_DAYS = 30
LARGEST_BUILD_MB = 300
_RENAME_PAUSES = (0.05, 0.2, 0.5, 1, 2)  # seconds


@dataclass(frozen=True)
class CacheLimits:
    max_mb: int  # for all builds together
    keep_free_mb: int = 0  # on the cache's disk


class Cache:
    def __init__(self, folder: Path, limits: CacheLimits | None = None) -> None:
        self.builds = folder / "builds"
        self.scratch = folder / "scratch"
        self._limits = limits
        self._locks: dict[Path, int] = {}
        self._sizes: dict[Path, int] = {}  # a finished build doesn't change

    @contextmanager
    def making(self, folder: Path) -> Iterator[Path]:
        """An empty folder, which becomes `folder` afterwards unless another process's did first."""
        with Scratch(self.scratch) as scratch:
            draft = scratch.path / "draft"
            try:
                draft.mkdir()
                yield draft
                folder.parent.mkdir(exist_ok=True)
                _rename(draft, folder)
            except OSError as error:
                if error.errno not in (errno.ENOTEMPTY, errno.EEXIST) or not folder.exists():
                    raise SandboxError(f"the cache could not be written: {error}") from error

    def hold(self, folder: Path) -> bool:
        """Keep a build from being evicted until `release`. Returns False if it isn't there."""
        if self._limits is None:  # then callers never release, and would run out of descriptors
            return folder.exists()
        try:
            lock = lock_folder(folder, fcntl.LOCK_SH)
        except OSError as error:
            raise SandboxError(f"the cache could not be read: {error}") from error
        if lock is None:
            return False
        if folder in self._locks:
            os.close(self._locks[folder])
        self._locks[folder] = lock
        return True

    def release(self) -> None:
        while self._locks:
            os.close(self._locks.popitem()[1])

    def discard(self, folder: Path) -> None:
        """Remove a damaged build, even if it is held."""
        with suppress(OSError):
            self._move_to_scratch(folder)
        sweep(self.scratch)

    def tidy(self) -> None:
        """Remove what killed processes left behind, and builds that are too old or too many."""
        sweep(self.scratch)
        for used_at, folder in self._oldest_first():
            if used_at < time.time() - KEPT_DAYS * 86_400:
                self._evict(folder)
        self.make_room()

    def make_room(self, new_bytes: int = 0) -> None:
        """Evict the least recently used builds, until this much more fits within the limits."""
        if self._limits is None:
            return
        self._sizes = {
            folder: self._sizes.get(folder) or bytes_under(folder, LARGEST_BUILD_MB * MB)
            for _, folder in self._oldest_first()
        }
        excess = sum(self._sizes.values()) + new_bytes - self._limits.max_mb * MB
        for folder, size in self._sizes.items():
            if excess <= 0 and not self.is_disk_short(new_bytes):
                return
            if self._evict(folder):
                excess -= size

    def is_disk_short(self, new_bytes: int = 0) -> bool:
        if self._limits is None:
            return False
        try:
            free = shutil.disk_usage(self.builds).free
        except OSError:  # nothing has been built yet
            return False
        return free < self._limits.keep_free_mb * MB + new_bytes

    def _oldest_first(self) -> list[tuple[float, Path]]:
        """Each build, with the time of its last use."""
        found = []
        for folder in self.builds.glob("*"):
            with suppress(OSError):
                found.append((folder.stat().st_mtime, folder))
        return sorted(found)

    def _evict(self, folder: Path) -> bool:
        """Remove a build unless a process holds it. Returns whether it is gone."""
        with suppress(OSError):
            with claim_if_unused(folder) as is_unused:
                if not is_unused:
                    return not folder.exists()
                self._move_to_scratch(folder)
            sweep(self.scratch)
        return not folder.exists()

    def _move_to_scratch(self, folder: Path) -> None:
        """For `sweep` to remove. A new scratch folder would need space, and a rename doesn't."""
        self.scratch.mkdir(exist_ok=True)
        folder.rename(self.scratch / uuid.uuid4().hex)


def _rename(draft: Path, folder: Path) -> None:
    """Windows refuses while a file in the folder is open, as it is while a virus scanner reads."""
    for seconds in _RENAME_PAUSES if IS_WINDOWS else ():
        with suppress(PermissionError):
            draft.rename(folder)
            return
        time.sleep(seconds)
    draft.rename(folder)
