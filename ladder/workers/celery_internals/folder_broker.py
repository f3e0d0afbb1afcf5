"""The broker of a site without Redis: a kombu transport that keeps each message in a file.

With kombu's own filesystem transport, a worker can take a half-written message and crash on it.
"""

import time
import uuid
from pathlib import Path
from queue import Empty
from typing import Any

from celery.worker.state import maybe_shutdown
from django.utils.functional import cached_property
from kombu.transport import filesystem
from kombu.utils.json import dumps, loads

ABANDONED_AFTER_NS = 60 * 10**9


class Channel(filesystem.Channel):
    supports_fanout = False  # or kombu keeps files of bindings, which tasks don't need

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
        """Write a draft and then rename it, so that a message appears whole."""
        draft = self.folder / f"{time.time_ns()}_{uuid.uuid4().hex}.{queue}.draft"
        try:
            draft.write_text(dumps(payload))
            draft.rename(draft.with_suffix(".msg"))
        finally:
            draft.unlink(missing_ok=True)  # if the write failed, as on a full disk

    def _get_many(self, queues: list[str], timeout: float | None = None) -> None:
        """Deliver the oldest message. kombu would list the folder once for each queue."""
        maybe_shutdown()  # or Celery's polling loop takes one more task after SIGTERM
        for path in sorted(self.folder.iterdir()):
            queue = path.stem.partition(".")[2]
            if path.suffix == ".msg" and queue in queues and (message := _take(path)):
                return self.connection._deliver(message, queue)
        raise Empty

    def _size(self, queue: str) -> int:
        return sum(1 for _ in self.folder.glob(f"*.{queue}.msg"))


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
