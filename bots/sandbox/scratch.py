"""Scratch folders: private to one process, measured, and never left behind."""

import os
import shutil
import tempfile
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from bots.sandbox.command import MB, SandboxError
from bots.sandbox.system import IS_WINDOWS

if not IS_WINDOWS:
    import fcntl

# What an entry counts as at least, so that a limit on size also limits the number of files.
SMALLEST_ENTRY = 16 * 1024
# Windows has no lock for a folder, so there a folder counts as in use for this long after a change.
_IN_USE_SECONDS = 86_400


class Scratch:
    """A new folder under `parent`. It is locked while in use, so that `sweep` spares it."""

    def __init__(self, parent: Path) -> None:
        try:
            parent.mkdir(parents=True, exist_ok=True)
            self._lock = None
            while self._lock is None:  # another process may sweep it away before it is locked
                self.path = Path(tempfile.mkdtemp(dir=parent, prefix=""))
                if IS_WINDOWS:
                    break
                self._lock = lock_folder(self.path)
        except OSError as error:
            raise SandboxError(f"no scratch folder could be made: {error}") from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with suppress(OSError):  # what can't go now is swept later
            _remove(self.path)
        if self._lock is not None:
            os.close(self._lock)


def sweep(parent: Path) -> None:
    """Remove the scratch folders of processes that were killed before they could."""
    for folder in parent.glob("*"):
        with suppress(OSError), claim_if_unused(folder) as is_unused:
            if is_unused:
                _remove(folder)


@contextmanager
def claim_if_unused(folder: Path) -> Iterator[bool]:
    """Yield whether no process is using the folder. If so, none can start to meanwhile."""
    if IS_WINDOWS:
        yield folder.stat().st_mtime < time.time() - _IN_USE_SECONDS
    elif (lock := lock_folder(folder)) is None:
        yield False
    else:
        try:
            yield True
        finally:
            os.close(lock)


def require_space(folder: Path, megabytes: int) -> None:
    """Raise SandboxError unless the folder's disk has that much free."""
    try:
        free = shutil.disk_usage(folder).free
    except OSError as error:
        raise SandboxError(f"{folder} has gone: {error}") from error
    if free < megabytes * MB:
        raise SandboxError(
            f"the disk of {folder} is full: {free // MB} MB free of {megabytes} needed"
        )


def bytes_under(folder: Path, enough: int) -> int:
    """The size of a folder, counted until it is `enough`. What can't be measured is enough."""
    total, folders = 0, [str(folder)]
    while folders:
        try:
            with os.scandir(folders.pop()) as entries:
                for entry in entries:
                    with suppress(FileNotFoundError):
                        total += max(entry.stat(follow_symlinks=False).st_size, SMALLEST_ENTRY)
                    if total >= enough:
                        return total
                    if entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            return enough
    return total


def lock_folder(folder: Path, mode: int | None = None) -> int | None:
    """A descriptor that holds the folder's lock, or None if it is taken or the folder has gone.

    `mode` is flock's. By default the lock is exclusive, and isn't waited for.
    """
    try:
        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    except FileNotFoundError:
        return None
    try:
        fcntl.flock(descriptor, mode or fcntl.LOCK_EX | fcntl.LOCK_NB)
        if os.path.samestat(os.fstat(descriptor), folder.stat()):  # it may have been replaced
            return descriptor
    except (BlockingIOError, FileNotFoundError):
        pass
    os.close(descriptor)
    return None


def _remove(top: Path) -> None:
    """Like shutil.rmtree, but folders of any depth and mode go: each is first moved to the top."""
    folders = [top]
    for folder in folders:
        for entry in list(folder.iterdir()):
            if entry.is_symlink() or not entry.is_dir():
                entry.unlink()
            else:
                entry.chmod(0o700)
                folders.append(entry.rename(top / uuid.uuid4().hex))
    for folder in reversed(folders):
        folder.rmdir()
