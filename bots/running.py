"""One start of a bot: its process, asked for answers and held to its limits."""

import random
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from typing import NoReturn

from bots import forfeits
from bots.channel import Channel
from bots.command_line import CommandLine
from bots.forfeits import Forfeit
from bots.group_guard import GroupGuard
from bots.limits import Clock, Limits
from bots.log import Log
from bots.packages import Program
from bots.protocol import Answer
from bots.sandbox import IS_WINDOWS, MB, Scratch, SharedCore, meter, require_space, start_process
from bots.signals import signals_postponed
from bots.threaded_channel import ThreadedChannel

Heartbeat = Callable[[], None]

# A bot is inspected this often, on average, in the time that the referee spends waiting for it.
# Sleep is measured by these samples, not by the wall clock, so a busy or frozen host adds none.
_INSPECTION = 0.025
_LAST_WORDS_SECONDS = 0.25
_random = random.SystemRandom()


class RunningBot:
    def __init__(
        self,
        program: Program,
        limits: Limits,
        clock: Clock,
        log: Log,
        heartbeat: Heartbeat | None,
        core: SharedCore,
    ) -> None:
        self._program, self._limits, self._clock, self._log = program, limits, clock, log
        self._heartbeat, self._core = heartbeat, core
        core.release()  # or the bot would start with one core, and might size its threads by that
        with ExitStack() as stack:
            self._scratch = stack.enter_context(Scratch(program.bench.scratch_parent)).path
            require_space(self._scratch, limits.scratch_mb)
            command = program.run_command(self._scratch, limits.allowance)
            with signals_postponed():
                process = start_process(command, self._scratch, limits.allowance)
                self._process = stack.enter_context(closing(process))
                if not command.confined:
                    stack.enter_context(closing(GroupGuard(process.pid)))
            kind = ThreadedChannel if IS_WINDOWS else Channel
            self._channel = kind(process, limits, clock, self._write_log)
            stack.callback(self._channel.close)
            self._resources = stack.pop_all()
        self._decision, self._has_printed, self._is_paused = 0, False, False
        self._waited = self._cpu = 0.0
        self._free = limits.start_seconds
        self._interval = self._inspection_due = _INSPECTION

    def ask(self, request: bytes, decision: int) -> Answer:
        """Raises Forfeit or SandboxError, and then can only be closed."""
        self._decision, self._has_printed = decision, False
        self._channel.send(request)
        self._resume()
        asleep_before, inspection = self._clock.asleep, self._inspection_due
        while (answer := self._wait()) is None:
            if self._clock.asleep > self._limits.asleep_in_match:
                raise forfeits.overslept(self._limits)
            if self._clock.asleep - asleep_before > self._limits.asleep_in_decision:
                unfinished, stray = self._channel.unfinished, self._channel.stray_line
                runtime = self._program.bench.runtime
                raise forfeits.stalled(self._limits, unfinished, self._has_printed, stray, runtime)
        self._charge()
        self._free = 0.0
        if self._inspection_due == inspection:
            self._core.join(self._process)
        return answer

    def pause(self) -> None:
        if not self._is_paused:
            self._process.pause()
            self._is_paused = True

    def hang_up(self) -> None:
        self._core.release()
        self._channel.close_input()
        self._resume()

    def hear_last_words(self) -> None:
        """Give it a moment, once its input is closed, to print what it likes and end."""
        start, asleep, deadline = self._cpu, 0.0, time.monotonic() + 20 * _LAST_WORDS_SECONDS
        with suppress(Forfeit, OSError):
            while self._channel.open_streams and time.monotonic() < deadline:
                began = time.monotonic()
                self._channel.receive(_INSPECTION)
                if not self._inspect().awake:
                    asleep += time.monotonic() - began
                if asleep + self._read_cpu() - start > _LAST_WORDS_SECONDS:
                    break

    def close(self) -> None:
        self._core.release()
        with signals_postponed(), self._resources, suppress(Forfeit):
            self._channel.log_the_rest()

    def _resume(self) -> None:
        if self._is_paused:
            self._process.resume()
            self._is_paused = False

    def _wait(self) -> Answer | None:
        """Wait for output, but not past the next inspection."""
        began = time.monotonic()
        answer = self._channel.receive(self._inspection_due - self._waited)
        self._waited += time.monotonic() - began
        if self._waited < self._inspection_due:
            return answer
        is_asleep = not self._inspect().awake
        if self._heartbeat:
            self._heartbeat()
        # It may have answered just now, and be asleep only because it waits for the referee.
        answer = answer or self._channel.receive(0)
        if answer is None:
            self._clock.asleep += self._interval * is_asleep
            answer = self._check_alive()
        self._interval = _INSPECTION * _random.uniform(0.5, 1.5)  # so that none can be foreseen
        self._inspection_due = self._waited + self._interval
        return answer

    def _inspect(self) -> meter.Usage:
        self._core.release()
        limits, pid = self._limits, self._process.pid
        usage = meter.usage(pid)
        if isinstance(self._program, CommandLine):
            return usage
        if usage.memory > limits.memory_mb * MB:
            raise forfeits.out_of_memory(limits)
        if usage.threads > limits.threads:
            raise forfeits.too_many_threads(limits)
        most = limits.scratch_mb * MB
        if meter.scratch_bytes(pid, self._scratch, most) >= most:
            raise forfeits.scratch_full(limits)
        return usage

    def _check_alive(self) -> Answer | None:
        self._charge()
        if (status := self._process.exit_status()) is None:
            return None
        # It may have answered and then ended, which is a fault only if it is asked again.
        return self._channel.receive(0) or self._explain_ending(status)

    def _explain_ending(self, status: int) -> NoReturn:
        self._channel.log_the_rest()
        if isinstance(self._program, CommandLine):  # advice about the sandbox would be wrong
            raise forfeits.ended(status, self._limits, Log())
        self._inspect()
        require_space(self._scratch, 1)
        self._program.clear_the_platform()
        raise forfeits.ended(status, self._limits, self._log, self._program.bench.runtime)

    def _read_cpu(self) -> float:
        if not meter.METERED:
            return self._waited
        try:
            return meter.cpu_seconds(self._process.pid)
        except OSError:  # it has ended
            return self._cpu

    def _charge(self) -> None:
        clock, spent = self._clock, self._read_cpu() - self._cpu
        if spent > 0:
            self._cpu += spent
            clock.used += spent
            if self._free:
                spent, self._free = max(spent - self._free, 0.0), max(self._free - spent, 0.0)
            clock.left -= spent
        if clock.left < 0:
            raise forfeits.out_of_time(self._limits)

    def _write_log(self, text: str) -> None:
        self._has_printed = True
        self._log.write(self._decision, self._program.without_paths(text))
