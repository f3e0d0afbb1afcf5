"""The file in which `compare` and `league` keep their games: JSON Lines, perhaps gzipped."""

import gzip
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

import msgspec

from bots.cli.terminal import fail
from bots.record import Record
from bots.sandbox import IS_WINDOWS
from bots.signals import signals_postponed

if not IS_WINDOWS:
    import fcntl


class GamesFile:
    """A context manager. Each match is written at once, so that stopping loses none."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with _writing(path):
            self._file = path.open("ab", buffering=0)
        try:
            if not IS_WINDOWS:
                fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            self._file.close()
            fail(f"Another crapette is writing {path}. Stop that one, or choose another --out.")
        except OSError:  # some network disks have no locks
            pass

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._file.close()

    def add(self, record: Record, **extra: object) -> None:
        self.add_line(msgspec.json.encode({**extra, **msgspec.to_builtins(record)}) + b"\n")

    def add_line(self, line: bytes) -> None:
        data = gzip.compress(line, 6) if is_gzipped(self.path) else line
        with _writing(self.path), signals_postponed():
            while data:
                data = data[self._file.write(data) :]


def is_gzipped(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        fail(f"{path} can't be written: {error.strerror}.")
