"""Confining and metering a process. docs/security.md says what that promises."""

from bots.sandbox.command import MB, Allowance, Command, SandboxError
from bots.sandbox.cores import SharedCore
from bots.sandbox.job import Outcome, run_job
from bots.sandbox.process import Process, why_unavailable
from bots.sandbox.scratch import Scratch, require_space, sweep

__all__ = [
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
    "sweep",
    "why_unavailable",
]
