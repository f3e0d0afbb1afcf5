"""The pipes to a running bot: requests go in, and answers are picked out of what it prints."""

import codecs
import os
import select
from collections import deque
from collections.abc import Callable

from bots.forfeits import Forfeit
from bots.limits import Clock, Limits
from bots.protocol import Answer, parse_answer
from bots.sandbox import MB, Process

CHUNK = 64 * 1024
_SHORTEST_LINE = 64  # what a line counts as at least, since each costs the referee some work


class Channel:
    """It never blocks on a bot, whatever the bot reads or doesn't."""

    def __init__(
        self, process: Process, limits: Limits, clock: Clock, log: Callable[[str], None]
    ) -> None:
        self._process, self._limits, self._clock, self._log = process, limits, clock, log
        self._stdin = process.stdin.fileno()
        self._stdout, self._stderr = process.stdout.fileno(), process.stderr.fileno()
        self._longest_line, self._most_output = limits.line_kb * 1024, limits.output_mb * MB
        self._unsent = b""
        self._lines: deque[bytes] = deque()
        self._decode_errors = codecs.getincrementaldecoder("utf-8")("replace").decode
        self.unfinished = b""  # the start of a line
        self.stray_line = b""  # of those since the last answer, the most like an answer
        self.open_streams = 2
        self._watch_streams()

    def _watch_streams(self) -> None:
        os.set_blocking(self._stdin, False)
        self._poll = select.poll()
        # In this order, what a bot prints before its answer is always seen with that answer.
        self._poll.register(self._stdout, select.POLLIN)
        self._poll.register(self._stderr, select.POLLIN)

    def send(self, data: bytes) -> None:
        backlog = self._unsent
        unsent = backlog + data
        try:
            unsent = unsent[os.write(self._stdin, unsent) :]
        except BlockingIOError:
            pass
        except BrokenPipeError:
            unsent = b""
        self._unsent = unsent
        if unsent:
            self._poll.register(self._stdin, select.POLLOUT)
        elif backlog:
            self._poll.unregister(self._stdin)

    def receive(self, seconds: float) -> Answer | None:
        """The next answer, if there is one after waiting at most that long for output."""
        if not self._lines:
            self._exchange(seconds)
        while self._lines:
            line = self._lines.popleft()
            if answer := parse_answer(line):
                self.stray_line = b""
                return answer
            if line.strip():
                if b"move" in line or b"move" not in self.stray_line:
                    self.stray_line = line
                self._log(line.decode(errors="replace") + "\n")
        return None

    def close_input(self) -> None:
        if self._unsent:
            self._poll.unregister(self._stdin)
            self._unsent = b""
        self._process.stdin.close()

    def close(self) -> None:
        """Stop watching the streams. The process closes them."""

    def log_the_rest(self) -> None:
        """Put whatever is still unread into the log, once the bot has stopped."""
        self._exchange(0)
        for line in (*self._lines, self.unfinished):
            if line.strip():
                self._log(line.decode(errors="replace") + "\n")
        self._lines.clear()
        self.unfinished = b""

    def _exchange(self, seconds: float) -> None:
        for stream, _ in self._poll.poll(seconds * 1000 if seconds > 0 else 0):
            if stream == self._stdin:
                self.send(b"")
            elif not (chunk := os.read(stream, CHUNK)):
                self._poll.unregister(stream)
                self.open_streams -= 1
            elif stream == self._stdout:
                self._take_lines(chunk)
            else:
                self._take_errors(chunk)

    def _take_errors(self, chunk: bytes) -> None:
        self._log(self._decode_errors(chunk))
        self._count(len(chunk), chunk.count(b"\n"))

    def _take_lines(self, chunk: bytes) -> None:
        text = self.unfinished + chunk
        lines = text.split(b"\n")
        if len(text) > self._longest_line and max(map(len, lines)) > self._longest_line:
            self.unfinished = lines[0]
            raise Forfeit("output", f"It printed a line of over {self._limits.line_kb:,} KB.")
        self.unfinished = lines.pop()
        self._lines += lines
        self._count(len(chunk), len(lines))

    def _count(self, size: int, lines: int) -> None:
        least = _SHORTEST_LINE * lines
        self._clock.output += size if size > least else least
        if self._clock.output > self._most_output:
            most = f"{self._limits.output_mb} MB, or {self._most_output // _SHORTEST_LINE:,} lines"
            raise Forfeit("output", f"It printed over {most}, in one match.")
