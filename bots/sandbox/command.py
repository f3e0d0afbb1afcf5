"""What the sandbox is asked to run, and how it says that it couldn't."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

MB = 1024 * 1024


class SandboxError(Exception):
    """The platform's fault, such as a full disk or a broken runtime. Never a match's result."""


@dataclass(frozen=True)
class Command:
    """A program, and all that it may touch besides its scratch folder."""

    argv: tuple[str, ...]
    folder: Path
    readable: tuple[Path, ...] = ()
    writable: tuple[Path, ...] = ()
    environment: Mapping[str, str] = field(default_factory=dict)
    confined: bool = True
    stack_mb: int = 8


@dataclass(frozen=True)
class Allowance:
    """How much of the machine a command may hold at once."""

    memory_mb: int
    disk_mb: int
    threads: int
    children: bool = False

    @property
    def data_bytes(self) -> int:
        """The kernel's ceiling on writable memory.

        It is a backstop, well above the limit, because it also counts what is reserved and never
        touched, such as each thread's stack. The limit itself is on resident memory.
        """
        return (2 * self.memory_mb + 8 * self.threads) * MB
