"""What a bot may use in a match, and what it has used so far."""

from typing import Annotated, Self

import msgspec

from bots.sandbox import Allowance

Seconds = Annotated[float, msgspec.Meta(ge=0)]
Amount = Annotated[int, msgspec.Meta(ge=1, le=1_000_000)]


class Limits(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A ladder's limits. docs/packages.md explains each."""

    memory_mb: Amount = 512
    cpu_seconds: Seconds = 10.0
    increment: Seconds = 0.01
    increment_answers: Annotated[int, msgspec.Meta(ge=0)] = 3000
    start_seconds: Seconds = 2.0
    asleep_in_decision: Seconds = 5.0
    asleep_in_match: Seconds = 60.0
    threads: Amount = 64
    scratch_mb: Amount = 64
    line_kb: Amount = 1024
    output_mb: Amount = 64

    @property
    def allowance(self) -> Allowance:
        return Allowance(memory_mb=self.memory_mb, disk_mb=self.scratch_mb, threads=self.threads)


class Clock(msgspec.Struct):
    """One bot's account for one match. It outlasts a restart of the bot."""

    left: float
    used: float = 0.0  # all of its CPU time, with what was free
    asleep: float = 0.0
    output: int = 0
    decisions: int = 0
    increments: int = 0

    @classmethod
    def start(cls, limits: Limits) -> Self:
        return cls(limits.cpu_seconds)

    def increment(self, limits: Limits) -> float:
        """What the next answer earns, unless it moves house to house."""
        return limits.increment if self.increments < limits.increment_answers else 0.0

    def reward(self, limits: Limits) -> None:
        self.left += self.increment(limits)
        self.increments += 1
