"""Forfeits, each explaining in plain words why a bot stopped or stalled."""

import re
import signal

from bots.limits import Limits
from bots.log import Log
from bots.record import Cause
from bots.sandbox import SandboxError

# How each runtime says that the kernel refused it memory, or that its heap is full.
_OUT_OF_MEMORY = re.compile(
    r"MemoryError|bad_alloc|memory allocation of|out of memory|Cannot allocate memory"
    r"|allocation failed|insufficient memory",
    re.IGNORECASE,
)
# How each runtime says that an import failed, and what there is to import. Anyone may read a
# forfeit's words, so they don't quote the log.
_MISSING_LIBRARY = {
    re.compile(r"^ModuleNotFoundError: ", re.MULTILINE): (
        "It imports a module that isn't here. There are the standard library, numpy, msgspec, "
        "bots.sdk and games: copy any other into the bot's own folder."
    ),
    re.compile(r"code: '(ERR_)?MODULE_NOT_FOUND'"): (
        "It imports a module that isn't here. node_modules is left out of a bot, so bundle its "
        "libraries into its source, or copy them to a folder of another name."
    ),
}
_LINES_OF_A_LAST_WORD = 40


class Forfeit(Exception):
    """A bot has lost by its own fault. The detail is public, so it never quotes the bot's log."""

    def __init__(self, cause: Cause, detail: str) -> None:
        super().__init__(detail)
        self.cause: Cause = cause
        self.detail = detail


def out_of_memory(limits: Limits) -> Forfeit:
    return Forfeit("memory", f"It ran out of memory: the limit is {limits.memory_mb} MB.")


def scratch_full(limits: Limits) -> Forfeit:
    return Forfeit("output", f"It filled its scratch folder, which holds {limits.scratch_mb} MB.")


def too_many_threads(limits: Limits) -> Forfeit:
    return Forfeit("memory", f"It started more than {limits.threads} threads.")


def out_of_time(limits: Limits) -> Forfeit:
    return Forfeit(
        "time",
        f"It ran out of CPU time: {limits.cpu_seconds:g} s a match, and "
        f"{limits.increment * 1000:g} ms an answer. Each request's time_left says what is left.",
    )


def overslept(limits: Limits) -> Forfeit:
    return Forfeit("time", f"It was asleep for over {limits.asleep_in_match:g} s of the match.")


def stalled(limits: Limits, unfinished_line: bytes, has_printed: bool) -> Forfeit:
    if unfinished_line.strip():
        advice = "It printed the start of a line: end each answer with a newline, and flush it."
    else:
        advice = "If it printed an answer, it forgot to flush its output: in Python, "
        advice += "print(..., flush=True)."
        if has_printed:
            advice += ' An answer is a line like {"move": "draw"}; other lines go to its log.'
    waited = f"It was asleep for {limits.asleep_in_decision:g} s without answering."
    return Forfeit("time", f"{waited} {advice}")


def ended(status: int, limits: Limits, log: Log) -> Forfeit | SandboxError:
    # Windows has neither these signals nor a status below 0.
    if status < 0 and -status in (signal.SIGKILL, signal.SIGTERM):  # no bot can send itself these
        return SandboxError(f"a bot was ended from outside, by {signal.Signals(-status).name}")
    if status < 0 and -status == signal.SIGXFSZ:
        return scratch_full(limits)
    if status == 0:
        return Forfeit(
            "crash",
            "It ended before the match did. A bot keeps reading requests until its input closes.",
        )
    last_words = "\n".join(log.last_lines(_LINES_OF_A_LAST_WORD))
    if _OUT_OF_MEMORY.search(last_words):
        return out_of_memory(limits)
    how = (
        f"exit status {status}" if status > 0 else f"signal {-status} ({signal.strsignal(-status)})"
    )
    advice = [words for sign, words in _MISSING_LIBRARY.items() if sign.search(last_words)]
    return Forfeit("crash", " ".join([f"It crashed with {how}.", *advice]))
