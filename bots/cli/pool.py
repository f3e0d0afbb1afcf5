"""Running jobs in worker processes, which end whenever and however their parent does.

The standard library's pools can't stop a running job. Their workers share the terminal's signals,
and they leave a helper process that outlives the command.
"""

import _thread
import os
import pickle
import selectors
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, Any, Generic, NoReturn, Self, TypeVar

from bots.sandbox import IS_WINDOWS, SandboxError
from bots.signals import GRACE_SECONDS, signals_postponed, stopping_on_signals

T = TypeVar("T")

_WORKER = "import sys; sys.path[:] = sys.argv[1:]; from bots.cli.pool import _serve; _serve()"
_KILLED = "one of the processes that play was killed"


class Pool(Generic[T]):
    """A context manager. Leaving it gives up the jobs that are still running."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._waiting: deque[tuple[int, Callable[[], T]]] = deque()
        self._workers: list[_Worker] = []
        self._busy: dict[_Worker, int] = {}
        self._answered: SimpleQueue[_Worker] = SimpleQueue()  # on Windows

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with signals_postponed():
            for worker in self._workers:
                worker.ask_to_stop()
            for worker in self._workers:
                worker.wait()

    def submit(self, number: int, job: Callable[[], T]) -> None:
        self._waiting.append((number, job))
        self._hand_out()

    def next_finished(self) -> tuple[int, T]:
        """Wait for any job to end. Return its number and its value, or raise what it raised."""
        worker = self._first_to_answer()
        number, (error, value) = self._busy.pop(worker), worker.receive()
        if error:
            raise error
        self._hand_out()
        return number, value

    def _hand_out(self) -> None:
        while self._waiting and len(self._busy) < self._size:
            if len(self._busy) == len(self._workers):
                with signals_postponed():
                    self._workers.append(_Worker())
            worker = next(each for each in self._workers if each not in self._busy)
            self._busy[worker], job = self._waiting.popleft()
            worker.send(job)
            if IS_WINDOWS:  # only a thread can wait for a pipe there
                threading.Thread(target=self._await_answer, args=(worker,), daemon=True).start()

    def _await_answer(self, worker: "_Worker") -> None:
        with suppress(OSError, ValueError):
            worker.answers.peek(1)
        self._answered.put(worker)

    def _first_to_answer(self) -> "_Worker":
        while IS_WINDOWS:
            with suppress(Empty):
                return self._answered.get(timeout=0.1)  # Ctrl-C doesn't end a wait there
        # No threads here: each reserves 72 MB of address space, which `ulimit -v` counts.
        with selectors.DefaultSelector() as selector:
            for worker in self._busy:
                selector.register(worker.answers, selectors.EVENT_READ, worker)
            first: _Worker = selector.select()[0][0].data
            return first


class _Worker:
    """It has a process group of its own, so that a signal is the parent's business alone."""

    def __init__(self) -> None:
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _WORKER, *sys.path],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=not IS_WINDOWS,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            raise SandboxError(f"no more processes could start ({error}): lower --jobs") from error
        self._jobs: Any = self._process.stdin
        self.answers: Any = self._process.stdout

    def send(self, job: object) -> None:
        try:
            _write(self._jobs, job)
        except OSError as error:
            raise SandboxError(_KILLED) from error

    def receive(self) -> tuple[Exception | None, Any]:
        try:
            error, value = pickle.load(self.answers)
        except (EOFError, OSError, pickle.UnpicklingError) as problem:
            raise SandboxError(_KILLED) from problem
        return error, value

    def ask_to_stop(self) -> None:
        if not IS_WINDOWS:  # which also ends one that is still starting
            self._process.terminate()
        with suppress(OSError):
            self._jobs.close()

    def wait(self) -> None:
        try:
            self._process.wait(GRACE_SECONDS / 2)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        self.answers.close()


def _write(pipe: IO[bytes], value: object) -> None:
    pipe.write(pickle.dumps(value))
    pipe.flush()


def _serve() -> NoReturn:
    """A worker's life. Its pipes are moved aside, so that nothing else reads or writes them."""
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # the parent may have been started to ignore it
    jobs: SimpleQueue[Callable[[], object] | None] = SimpleQueue()
    with suppress(KeyboardInterrupt, OSError), stopping_on_signals():
        threading.Thread(target=_take_jobs, args=(requests, jobs), daemon=True).start()
        while job := jobs.get():
            try:
                answer: tuple[Exception | None, object] = None, job()
            except Exception as error:
                answer = error, None
            _write(answers, answer)
    os._exit(0)  # Python's own exit would wait for the pipe that the thread reads


def _take_jobs(pipe: IO[bytes], jobs: "SimpleQueue[Callable[[], object] | None]") -> None:
    try:
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                jobs.put(pickle.load(pipe))
    finally:  # the parent has hung up, or has been killed
        _thread.interrupt_main(signal.SIGTERM)
        jobs.put(None)
