"""Confining and metering a process. docs/security.md says what that promises."""

from bots.sandbox.command import MB, Allowance, Command, SandboxError
from bots.sandbox.cores import SharedCore
from bots.sandbox.job import Outcome, run_job
from bots.sandbox.process import Process, why_unavailable
from bots.sandbox.scratch import Scratch, require_space, sweep
from bots.sandbox.system import IS_WINDOWS
from bots.sandbox.windows import start_process

__all__ = [
    "IS_WINDOWS",
    "MB",
    "Allowance",
    "Command",
    "Outcome",
    "Process",
    "SandboxError",
    "Scratch",
    "SharedCore",
    "require_space",
    "run_job",
    "start_process",
    "sweep",
    "why_unavailable",
]
