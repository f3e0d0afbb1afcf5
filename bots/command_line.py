"""A bot that is a command line, run as its author would run it: unbuilt and unconfined."""

import os
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from bots.limits import Limits
from bots.packages import Program, Runtime
from bots.packages.layout import Layout
from bots.packages.program import Bench
from bots.packages.toolchains import Toolchain
from bots.sandbox import Allowance, Command

# A remote bot's clock on a ladder. It may wait for a GPU or a child, so sleep has as much room.
COMMAND_LIMITS = Limits(
    cpu_seconds=600,
    increment=5,
    increment_answers=1_000_000,
    asleep_in_decision=120,
    asleep_in_match=86_400,
)


@dataclass(frozen=True)
class CommandLine(Program):
    """`folder` is where it runs. Its memory, threads and files aren't limited."""

    argv: tuple[str, ...] = ()

    @classmethod
    def of(cls, argv: tuple[str, ...], folder: Path, scratch_parent: Path) -> Self:
        runtime = Runtime("command", "A command", (), argv[0], build="", run="", self_test="")
        toolchain = Toolchain(Path(argv[0]), folder, (), (), (), edition="")
        bench = Bench(runtime, toolchain, False, scratch_parent, self_test=_nothing_to_test)
        return cls(bench, folder, Layout(entry="", sources=()), argv)

    @property
    def files(self) -> Path:
        return self.folder

    def run_command(self, scratch: Path, allowance: Allowance) -> Command:
        environment = {"TMPDIR": tempfile.gettempdir(), **os.environ, **self.settings}
        return Command(self.argv, self.folder, environment=environment, confined=False)


def limits_for(program: Program, limits: Limits) -> Limits:
    """What this program is held to, in a match that has those limits."""
    return COMMAND_LIMITS if isinstance(program, CommandLine) else limits


def _nothing_to_test() -> None:
    """There is no runtime of ours whose fault a crash could be."""
