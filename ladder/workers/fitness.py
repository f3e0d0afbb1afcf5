"""What this worker is fit to run. One that is broken must not use up the attempts of jobs."""

import logging
from collections.abc import Collection
from dataclasses import dataclass, field

from django.conf import settings

from bots.limits import Limits
from bots.packages import RUNTIMES
from bots.packages.toolchains import find_toolchain
from bots.sandbox import SandboxError, require_space
from ladder.workers import leases, presence
from ladder.workers.models import DISK, Job

NEEDED_MB = 2 * int(Limits().scratch_mb)  # a match has two scratch folders

logger = logging.getLogger(__name__)


@dataclass
class Fitness:
    installed: dict[str, str] | None = None  # each language's version, once that has been asked
    faults: dict[str, str] = field(default_factory=dict)  # what is wrong with DISK or a language

    @property
    def is_halted(self) -> bool:
        """House bots are written in Python, so without it there is nothing to be done."""
        return DISK in self.faults or "python" in self.faults

    @property
    def runtimes(self) -> dict[str, str]:
        """The version of each language in which it can run an upload now."""
        installed = {} if self.is_halted else self.installed or {}
        return {name: version for name, version in installed.items() if name not in self.faults}

    def describe(self) -> dict[str, object]:
        """Its columns of `Worker`."""
        return {
            "runtimes": self.runtimes,
            "faults": list(self.faults),
            "is_halted": self.is_halted,
            "problem": presence.problem(),
        }

    def check_up(self, suspects: Collection[str] = ()) -> None:
        """Look at the disk, and test these languages and any that failed before."""
        before, self.faults = self.faults, self._find_faults({*suspects, *self.faults} - {DISK})
        for name in self.faults.keys() - before.keys():
            refused = "jobs" if self.is_halted else f"{name} bots"
            logger.error("This worker takes no %s for now: %s", refused, self.faults[name])
        for name in before.keys() - self.faults.keys():
            logger.info("This worker's %s is in order again", name)

    def excuse(self, job: Job, *languages: str) -> None:
        """After a breakdown, give the job its attempt back if this worker is the cause."""
        self.check_up({"python", *languages})
        if self.is_halted or self.faults.keys() & set(languages):
            leases.refund(job)

    def _find_faults(self, suspects: set[str]) -> dict[str, str]:
        if fault := disk_fault():
            return self.faults | {DISK: fault}
        try:
            presence.workshop().tidy()
        except SandboxError as error:
            return {"python": str(error)}
        faults = {name: fault for name in suspects if (fault := language_fault(name))}
        if self.installed is None or (suspects - faults.keys() - self.installed.keys()):
            self.installed = presence.languages()
            failed = presence.workshop().faults
            faults |= {name: failed[name] for name in failed if find_toolchain(RUNTIMES[name])}
        return faults


def disk_fault() -> str:
    cache = presence.cache_folder()
    try:
        require_space(cache if cache.exists() else settings.ARENA_DATA, NEEDED_MB)
    except SandboxError as error:
        return str(error)
    return ""


def language_fault(language: str) -> str:
    try:
        presence.workshop().self_test(language)
    except SandboxError as error:
        return str(error)
    return ""


this_worker = Fitness()
