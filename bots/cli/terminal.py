"""Speaking to the author. Whatever came from a bot, a record or a site stays plain text."""

import shlex
import subprocess
import sys
from typing import NoReturn

from rich.console import Console, RenderableType
from rich.live import Live
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from bots.log import printable
from bots.sandbox import IS_WINDOWS


def say(text: str, style: str | None = None) -> None:
    _console(stderr=False).print(printable(text), style=style)


def show(table: RenderableType) -> None:
    """Print a table. In a file or a pipe, its rows aren't folded."""
    console = _console(stderr=False)
    console.width = console.width if console.is_terminal else 10_000
    console.print(table, soft_wrap=False)


def remark(text: str, style: str | None = "yellow") -> None:
    """Say something on standard error, where it doesn't mix with a command's result."""
    _console(stderr=True).print(printable(text), style=style)


def fail(message: str, status: int = 2) -> NoReturn:
    remark(message, "red")
    sys.exit(status)


def progress_bar() -> Progress:
    """A bar that shows only on a terminal, and goes when the work is done."""
    console = _console(stderr=True)
    return Progress(
        BarColumn(),
        TextColumn("{task.description}", markup=False),
        TimeElapsedColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )


def live_display() -> Live:
    """A part of the terminal that is redrawn on request, and cleared when it is stopped."""
    console = _console(stderr=True)
    console.soft_wrap = False
    return Live(console=console, auto_refresh=False, transient=True)


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def split_command(line: str) -> list[str]:
    """The words of a command. On Windows a backslash is part of a path, and escapes nothing."""
    return shlex.split(line.replace("\\", "\\\\") if IS_WINDOWS else line)


def quote_word(word: str) -> str:
    """A word as it must be typed in this system's shell."""
    return subprocess.list2cmdline([word]) if IS_WINDOWS else shlex.quote(word)


def _console(*, stderr: bool) -> Console:
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False, soft_wrap=True)
