"""kombu's filesystem transport, made safe for several workers that poll it quickly.

As it comes, a worker can take a message that is still being written, and dies on reading it.
"""

import time
import uuid
from functools import cached_property
from pathlib import Path
from queue import Empty
from typing import Any

from celery.worker.state import maybe_shutdown
from kombu.transport import filesystem, virtual
from kombu.utils.json import dumps, loads

ABANDONED_AFTER_NS = 60 * 10**9


class Channel(filesystem.Channel):
    supports_fanout = False  # which spares the shared, unlocked table of bindings

    def get_table(self, exchange: str) -> Any:
        return virtual.Channel.get_table(self, exchange)

    @cached_property
    def folder(self) -> Path:
        folder = Path(self.data_folder_in)
        folder.mkdir(exist_ok=True)
        for draft in folder.glob("*.draft"):  # left by a process that was killed
            if time.time_ns() - int(draft.name.partition("_")[0]) > ABANDONED_AFTER_NS:
                draft.unlink(missing_ok=True)
        return folder

    # Its two base classes give the second parameter different names.
    def _put(self, queue: str, payload: Any, **_: Any) -> None:  # type: ignore[override]
        draft = self.folder / f"{time.time_ns()}_{uuid.uuid4().hex}.{queue}.draft"
        try:
            draft.write_text(dumps(payload))
            draft.rename(draft.with_suffix(".msg"))
        finally:
            draft.unlink(missing_ok=True)  # as on a full disk

    def _get_many(self, queues: list[str], timeout: float | None = None) -> None:
        """Deliver the oldest message of the queue that was served longest ago."""
        maybe_shutdown()  # or Celery's polling loop takes one more task after SIGTERM
        waiting = [path for path in self.folder.iterdir() if path.suffix == ".msg"]
        for path in sorted(waiting, key=lambda path: (self._served.get(_queue(path), 0), path)):
            if _queue(path) in queues and (message := _take(path)):
                self._served[_queue(path)] = time.monotonic()
                return self.connection._deliver(message, _queue(path))
        raise Empty

    @cached_property
    def _served(self) -> dict[str, float]:
        return {}

    def _size(self, queue: str) -> int:
        return sum(1 for _ in self.folder.glob(f"*.{queue}.msg"))


def _queue(path: Path) -> str:
    return path.stem.partition(".")[2]


def _take(path: Path) -> Any:
    """Return the message, or None if another worker removed it first or a power cut emptied it."""
    try:
        text = path.read_text()
        path.unlink()
        return loads(text)
    except (FileNotFoundError, ValueError):
        return None


class Transport(filesystem.Transport):
    Channel = Channel
