"""Forfeits, each explaining in plain words why a bot stopped or stalled."""

import json
import re
import signal

from bots.limits import Limits
from bots.log import Log, printable
from bots.packages import RUNTIMES, Runtime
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
_STACK_OVERFLOW = re.compile(
    r"^Stack overflow$|RecursionError|StackOverflowError|Maximum call stack size exceeded"
    r"|has overflowed its stack|fatal error: stack overflow",
    re.MULTILINE,
)
_FILE_REFUSED = re.compile(r"(?i)permission ?denied|EACCES|AccessDenied")
_CALL_REFUSED = re.compile(r"(?i)operation not permitted|\bEPERM\b")
_HOW_TO_FLUSH = {
    "python": "print(..., flush=True)",
    "c": "fflush(stdout)",
    "cpp": "std::endl or fflush(stdout)",
    "rust": "flush() on its writer",
    "java": "flush() on its writer",
}
_LINES_OF_A_LAST_WORD = 40
_LINES_OF_A_TRACE = 250  # Java and Go name the error first, and then list the calls
_SHOWN_OF_A_LINE = 200
ENDED_EARLY = "It ended before the match did. A bot keeps reading requests until its input closes."
_AN_ANSWER = 'An answer is a line like {"move": "draw"}'


class Forfeit(Exception):
    """A bot has lost by its own fault. The detail is public, so it never quotes the bot's log.

    `evidence` is a sentence that does, for the bot's author alone.
    """

    def __init__(self, cause: Cause, detail: str, evidence: str = "") -> None:
        super().__init__(detail)
        self.cause: Cause = cause
        self.detail, self.evidence = detail, evidence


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


def stalled(
    limits: Limits,
    unfinished_line: bytes,
    has_printed: bool,
    stray_line: bytes = b"",
    runtime: Runtime = RUNTIMES["python"],
) -> Forfeit:
    line = printable((unfinished_line.strip() or stray_line).decode(errors="replace")).strip()
    if unfinished_line.strip():
        advice = "It printed the start of a line: end each answer with a newline, and flush it."
    elif line:
        advice = f"It printed a line that {_why_no_answer(line)}, so that went to its log. "
        advice += f"{_AN_ANSWER}, with double quotes."
    else:
        how = _HOW_TO_FLUSH.get(runtime.slug)
        advice = "If it printed an answer, it forgot to flush its output"
        advice += f": in {runtime.title}, {how}." if how else "."
        if has_printed:
            advice += f" {_AN_ANSWER} on standard output; other lines go to its log."
    waited = f"It was asleep for {limits.asleep_in_decision:g} s without answering."
    shown = line[:_SHOWN_OF_A_LINE] + "…" * (len(line) > _SHOWN_OF_A_LINE)
    return Forfeit("time", f"{waited} {advice}", f"The line was: {shown}" if line else "")


def _why_no_answer(line: str) -> str:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        is_a_part = line.startswith('"move":') or line == "}"
        return "is only part of a JSON object" if is_a_part else "isn't JSON"
    return 'has no "move"' if isinstance(value, dict) else "isn't a JSON object"


def ended(
    status: int, limits: Limits, log: Log, runtime: Runtime | None = None
) -> Forfeit | SandboxError:
    # Windows has neither these signals nor a status below 0.
    if status < 0 and -status in (signal.SIGKILL, signal.SIGTERM):  # no bot can send itself these
        return SandboxError(f"a bot was ended from outside, by {signal.Signals(-status).name}")
    if status < 0 and -status == signal.SIGXFSZ:
        return scratch_full(limits)
    if status == 0:
        return Forfeit("crash", ENDED_EARLY)
    ending = "\n".join(log.last_lines(_LINES_OF_A_LAST_WORD))
    if _OUT_OF_MEMORY.search(ending):
        return out_of_memory(limits)
    how = (
        f"exit status {status}" if status > 0 else f"signal {-status} ({signal.strsignal(-status)})"
    )
    advice = [words for sign, words in _MISSING_LIBRARY.items() if sign.search(ending)]
    advice = advice or _about_a_limit(status, log, runtime)
    return Forfeit("crash", " ".join([f"It crashed with {how}.", *advice]))


def without_library_advice(detail: str) -> str:
    for advice in _MISSING_LIBRARY.values():
        detail = detail.replace(f" {advice}", "")
    return detail


def last_words(log: Log) -> list[str]:
    """What it printed at the last decision at which it printed anything."""
    lines = list(log.lines())[-_LINES_OF_A_TRACE:]
    return [line for decision, line in lines if decision == lines[-1][0]]


def _about_a_limit(status: int, log: Log, runtime: Runtime | None) -> list[str]:
    trace = "\n".join(last_words(log))
    size = f", which holds {runtime.stack_mb} MB" if runtime else ""
    endless = "Look for a recursion that never ends"
    if "RecursionError" in trace:
        return [
            f"It overflowed its stack of calls. {endless}, or allow over 10,000 nested calls "
            "with sys.setrecursionlimit."
        ]
    if _STACK_OVERFLOW.search(trace):
        return [f"It overflowed its stack{size}. {endless}, or a huge local array."]
    if _FILE_REFUSED.search(trace):
        return [
            "It was refused a file. A bot can write only in the folder that $TMPDIR names, and "
            "read only that and its own files. For a log, print to standard error."
        ]
    if _CALL_REFUSED.search(trace):
        return ["The sandbox refused it something. A bot has no network, and starts no process."]
    # In the sandbox, Rust can't look up where its stack ends, so it doesn't say this itself.
    if status == -signal.SIGSEGV and runtime and (runtime.slug == "rust" or runtime.is_executable):
        cause = "Outside unsafe code, that means" if runtime.slug == "rust" else "One cause is"
        return [f"{cause} an overflow of its stack{size}. {endless}, or a huge local array."]
    return []


def about_uncalled_run(source: str, detail: str, decisions: int) -> str:
    """Advice for a bot that uses the SDK, and ended without a single answer."""
    if detail == ENDED_EARLY and not decisions and "bots.sdk" in source:
        return "With the SDK, the file must end by calling run(choose)."
    return ""
