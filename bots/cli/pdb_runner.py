"""The script that runs a Python bot under pdb. It may be run by any Python, so it stands alone.

Its arguments are a file of requests, the author's folder, and then the bot's script with its own.
"""

import sys

if __name__ == "__main__" and not getattr(sys.flags, "safe_path", False):
    del sys.path[0]  # this folder, whose files would hide other modules

import bdb
import io
import os
import pdb
import runpy
from pathlib import Path
from types import FrameType, TracebackType
from typing import Any

_NOT_REACHED = (
    "None of the bot's own lines ran for decision {}. With bots.sdk, it was answered from a plan "
    "that `choose` returned earlier, so stop at an earlier decision."
)
_NOT_READ = "The bot ended before it read decision {} from sys.stdin."


class _Debugger(pdb.Pdb):
    """It steps through the author's own files alone. Until it starts, the bot's output is lost."""

    def __init__(self, folder: str) -> None:
        terminal, screen = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", 1, errors="replace")
        super().__init__(stdin=terminal, stdout=screen, nosigint=True)
        self.folder = folder + os.sep
        self.has_stopped = False
        self._outputs = {stream: os.dup(stream) for stream in (1, 2)}
        for stream in (0, 1, 2):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)

    def show_output(self) -> None:
        for text in (sys.stdout, sys.__stdout__, sys.stderr):
            if isinstance(text, io.TextIOWrapper):
                text.reconfigure(line_buffering=True)  # which flushes what came before
        for stream, original in self._outputs.items():
            os.dup2(original, stream)

    def stop_here(self, frame: FrameType) -> bool:
        file = self.canonic(frame.f_code.co_filename)
        is_own = file.startswith(self.canonic(self.folder) + os.sep) and "site-packages" not in file
        return is_own and frame.f_globals is not globals() and super().stop_here(frame)

    def preloop(self) -> None:
        self.has_stopped = True
        super().preloop()

    def do_quit(self, _: str) -> Any:
        os._exit(0)  # an exception could be caught by the bot

    do_q = do_exit = do_EOF = do_quit  # type: ignore[assignment]  # noqa: N815

    def after_crash(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        sys.settrace(None)
        self.show_output()
        sys.__excepthook__(kind, error, trace)
        if trace and not isinstance(error, (bdb.BdbQuit, KeyboardInterrupt)):
            self.message("The bot has crashed. This is where:")
            self.reset()
            self.interaction(None, trace)


class _Requests(io.RawIOBase):
    """Standard input, a request at a time. Handing over the last starts the debugger."""

    def __init__(self, lines: list[bytes], debugger: _Debugger) -> None:
        self.lines, self.debugger = lines[::-1], debugger

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self.lines:
            sys.settrace(None)  # or it would stop in what the bot does after the match
            return 0
        line = self.lines.pop()
        piece, rest = line[: len(buffer)], line[len(buffer) :]
        buffer[: len(piece)] = piece
        if rest:
            self.lines.append(rest)
        elif not self.lines:
            self.debugger.show_output()
            self.debugger.set_trace(sys._getframe(1))
        return len(piece)


def _main(requests_file: str, folder: str, *argv: str) -> None:
    lines = Path(requests_file).read_bytes().splitlines(keepends=True)
    debugger = _Debugger(folder)
    requests = _Requests(lines, debugger)
    sys.stdin = io.TextIOWrapper(io.BufferedReader(requests), "utf-8")
    sys.excepthook = debugger.after_crash
    is_module = argv[0] == "-m"
    sys.argv = list(argv[1:] if is_module else argv)
    if not getattr(sys.flags, "safe_path", False):
        sys.path.insert(0, str(Path.cwd() if is_module else Path(argv[0]).resolve().parent))
    try:
        if is_module:
            runpy.run_module(argv[1], run_name="__main__", alter_sys=True)
        else:
            runpy.run_path(argv[0], run_name="__main__")
    except SystemExit:
        if debugger.has_stopped:
            raise
    if not debugger.has_stopped:
        debugger.show_output()
        sys.exit((_NOT_READ if requests.lines else _NOT_REACHED).format(len(lines) - 1))


if __name__ == "__main__":
    _runner = sys.modules[__name__]  # keeps this module alive once the bot has taken its name
    _main(*sys.argv[1:])
