"""The pipes to a running bot on Windows, where only a thread can wait for a pipe."""

import threading
from contextlib import suppress
from queue import Empty, Queue, SimpleQueue

from bots.channel import CHUNK, Channel

_CHUNKS_AHEAD = 16  # then a bot that floods its output has to wait, as it does for a full pipe
_LAST_OUTPUT_SECONDS = 1.0


class ThreadedChannel(Channel):
    """One thread writes the bot's input, and one reads its output. Its errors are in a file."""

    def _watch_streams(self) -> None:
        self._requests: SimpleQueue[bytes | None] = SimpleQueue()
        self._output: Queue[bytes] = Queue(_CHUNKS_AHEAD)
        self._is_closed = False
        threading.Thread(target=self._write_requests, daemon=True).start()
        threading.Thread(target=self._read_output, daemon=True).start()

    def send(self, data: bytes) -> None:
        self._requests.put(data)

    def close_input(self) -> None:
        self._requests.put(None)

    def close(self) -> None:
        self._is_closed = True
        self.close_input()
        with suppress(Empty):
            for _ in range(_CHUNKS_AHEAD):  # the reading thread may be waiting for room
                self._output.get_nowait()

    def _exchange(self, seconds: float) -> None:
        chunks: list[bytes] = []
        with suppress(Empty):
            if self.open_streams and self._process.exit_status() is not None:
                # It has ended, so wait for the thread to pass on the last that it printed.
                while b"" not in chunks and len(chunks) <= 2 * _CHUNKS_AHEAD:
                    chunks.append(self._output.get(timeout=_LAST_OUTPUT_SECONDS))
            else:
                chunks.append(self._output.get(timeout=max(seconds, 0)))
        # Read now, so that what a bot prints before its answer is always seen with that answer.
        while errors := self._process.stderr.read(CHUNK):
            self._take_errors(errors)
        if b"" in chunks:
            self.open_streams = 0
        self._take_lines(b"".join(chunks))

    def _write_requests(self) -> None:
        with suppress(OSError, ValueError), self._process.stdin as stdin:  # the bot has ended
            while (request := self._requests.get()) is not None:
                stdin.write(request)

    def _read_output(self) -> None:
        with suppress(OSError), self._process.stdout as stdout:
            while not self._is_closed and (chunk := stdout.read(CHUNK)):
                self._output.put(chunk)
        if not self._is_closed:
            self._output.put(b"")
