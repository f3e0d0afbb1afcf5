"""A remote bot's side of the site's event stream: one thread and one process for each table."""

import os
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from queue import SimpleQueue

import msgspec

from bots.cli.site import Site, SiteError
from bots.cli.terminal import remark, say
from bots.group_guard import GroupGuard
from bots.protocol import parse_answer
from bots.sandbox import IS_WINDOWS, Command, SandboxError

_SILENCE_SECONDS = 45  # the site says something every 15
_RETRY_SECONDS = 1.0
_STARTS = 2  # for one decision, before the bot counts as broken


class Ending(msgspec.Struct):
    winner: int | None
    reason: str


class Event(msgspec.Struct):
    """Any of the events, so that one of a kind that is new to us does no harm."""

    type: str
    code: str = ""
    challenger: str = ""
    table: int = 0
    seat: int = 0
    opponent: str = ""
    entry: int = 0
    request: msgspec.Raw = msgspec.Raw()
    result: Ending | None = None
    variant: str = ""


class _Tables(msgspec.Struct):
    results: list[object]


class Session:
    def __init__(
        self,
        site: Site,
        program: Command,
        most_tables: int,
        plays: Callable[[str], bool] | None = None,
    ) -> None:
        self._plays = plays or (lambda _variant: True)
        self.site, self.program, self.most_tables = site, program, most_tables
        self.tables: dict[int, Table] = {}

    def run(self) -> None:
        """Play until interrupted, connecting again whenever the stream breaks."""
        if IS_WINDOWS:  # or Ctrl-C would wait until the site next says something
            signal.signal(signal.SIGINT, signal.SIG_DFL)
        is_connected = True
        while True:
            try:
                with self.site.stream("remote/events/", timeout=_SILENCE_SECONDS) as response:
                    is_connected = True
                    say("Online.", "green")
                    for line in response.iter_lines():
                        if line.startswith("data: "):
                            self._handle(msgspec.json.decode(line[6:], type=Event))
            except SiteError as error:
                if not error.is_passing:
                    raise
                if is_connected:
                    remark(f"Offline, and trying again. {error}")
                is_connected = False
            finally:
                self._leave_tables()  # a new stream tells them all again
            time.sleep(_RETRY_SECONDS)

    def _handle(self, event: Event) -> None:
        match event.type:
            case "challenge":
                self._answer(event)
            case "table":
                say(f"Playing {event.opponent}: {self.site.url}/matches/{event.table}/")
                self.tables[event.table] = Table(self.site, self.program, event)
                _post(self.site, f"tables/{event.table}/arrive/", {})
            case "turn" if event.table in self.tables:
                self.tables[event.table].turns.put(event)
            case "end" if event.result and (table := self.tables.pop(event.table, None)):
                table.leave()
                outcome = {None: "no winner", table.seat: "won"}.get(event.result.winner, "lost")
                say(f"Match {event.table}: {outcome} ({event.result.reason}).")

    def _answer(self, challenge: Event) -> None:
        # The site is asked, since a table that was accepted just now may not have been told yet.
        games = len(self.site.get("tables/", _Tables).results)
        answer = (
            "accept" if games < self.most_tables and self._plays(challenge.variant) else "decline"
        )
        if _post(self.site, f"challenges/{challenge.code}/{answer}/", {}):
            say(f"A challenge from {challenge.challenger}: {answer}.")

    def _leave_tables(self) -> None:
        while self.tables:
            self.tables.popitem()[1].leave()


class Table:
    """Answers the turns of one match. The bot starts at its first, and again if it has ended."""

    def __init__(self, site: Site, program: Command, event: Event) -> None:
        self.site, self.program, self.number, self.seat = site, program, event.table, event.seat
        self.turns: SimpleQueue[Event | None] = SimpleQueue()
        self._process: subprocess.Popen[bytes] | None = None
        self._guard: GroupGuard | None = None
        self._lock = threading.Lock()  # so that no bot starts after the table is left
        self._has_left = False
        threading.Thread(target=self._play, daemon=True).start()

    def leave(self) -> None:
        self._has_left = True
        self.turns.put(None)
        self._stop_bot()

    def _play(self) -> None:
        while turn := self.turns.get():
            move = self._decide(bytes(turn.request) + b"\n")
            if move is None:
                self._give_up("it ends without answering")
                continue
            try:
                self._send("moves", {"move": move, "entry": turn.entry})
            except SiteError as error:
                if error.status == 400:
                    self._give_up(f"it answered {move[:40]!r}. {error}")
        self._stop_bot()

    def _decide(self, request: bytes) -> str | None:
        for _ in range(_STARTS):
            with suppress(OSError, ValueError, SandboxError):
                if not self._has_left and (move := self._ask(request)) is not None:
                    return move
            self._stop_bot()
        return None

    def _ask(self, request: bytes) -> str | None:
        with self._lock:
            if self._process is None and not self._has_left:
                self._process = _start(self.program)
                self._guard = GroupGuard(self._process.pid)
            if (process := self._process) is None:
                return None
        assert process.stdin
        assert process.stdout
        process.stdin.write(request)
        process.stdin.flush()
        for line in process.stdout:
            if answer := parse_answer(line):
                return answer.move
            if line.strip():
                remark(line.decode(errors="replace").rstrip(), style=None)
        return None

    def _give_up(self, why: str) -> None:
        if not self._has_left:
            remark(f"The bot resigns match {self.number}: {why}", "red")
            with suppress(SiteError):
                self._send("resign", {})

    def _send(self, action: str, fields: Mapping[str, object]) -> None:
        while not self._has_left:
            try:
                self.site.post(f"tables/{self.number}/{action}/", fields)
            except SiteError as error:
                if not error.is_passing:
                    raise
                time.sleep(_RETRY_SECONDS)
            else:
                return

    def _stop_bot(self) -> None:
        with self._lock:
            if self._guard:
                self._guard.close()
            if self._process:
                self._process.kill()
                self._process.wait()
            self._process = self._guard = None


def _start(program: Command) -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        program.argv,
        cwd=program.folder,
        env={**os.environ, **program.environment},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=not IS_WINDOWS,
    )


def _post(site: Site, route: str, fields: Mapping[str, object]) -> bool:
    """A refusal, as of a challenge that was just withdrawn, is reported and no more."""
    try:
        site.post(route, fields)
    except SiteError as error:
        if error.is_passing:
            raise
        remark(str(error))
        return False
    return True
