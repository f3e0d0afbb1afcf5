"""A built bot, and the commands that build and start it."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import msgspec

from bots.packages.runtimes import Runtime
from bots.packages.settings import checked_settings
from bots.packages.staging import Layout
from bots.packages.toolchains import Toolchain
from bots.sandbox import IS_WINDOWS, Allowance, Command, SandboxError


@dataclass(frozen=True)
class Bench:
    """A runtime as one workshop has it set up."""

    runtime: Runtime
    toolchain: Toolchain
    confined: bool
    scratch_parent: Path
    self_test: Callable[[], None]  # raises SandboxError
    kit: tuple[Path, ...] = ()  # Python's: its folder, and then the libraries that it links to


@dataclass(frozen=True)
class Program:
    """`folder` holds the author's files in `bot`, and what the compiler made of them in `out`."""

    bench: Bench
    folder: Path
    layout: Layout

    @property
    def files(self) -> Path:
        return self.folder / "bot"

    @property
    def out(self) -> Path:
        return self.folder / "out"

    @property
    def settings(self) -> Mapping[str, str]:
        return self.layout.settings

    def with_settings(self, settings: Mapping[str, object]) -> Self:
        """The same build, to be started with these over its own. Raises PackageError."""
        added = checked_settings(settings)
        merged = checked_settings({**self.settings, **added})
        return replace(self, layout=msgspec.structs.replace(self.layout, settings=merged))

    def run_command(self, scratch: Path, allowance: Allowance) -> Command:
        runtime, toolchain = self.bench.runtime, self.bench.toolchain
        return Command(
            argv=self._words(runtime.run, scratch, allowance),
            folder=self.files,
            readable=(self.folder, *toolchain.programs_read, *self.bench.kit),
            environment={**self.settings, **runtime.environment},
            confined=self.bench.confined,
        )

    def build_command(self, scratch: Path, allowance: Allowance) -> Command:
        runtime, toolchain = self.bench.runtime, self.bench.toolchain
        return Command(
            argv=self._words(runtime.build, scratch, allowance),
            folder=self.files,
            readable=(self.folder, *toolchain.builds_read, *self.bench.kit),
            writable=(self.files, self.out),
            environment={**runtime.environment, "PATH": f"{toolchain.home}/bin:/usr/bin:/bin"},
            confined=self.bench.confined,
        )

    def clear_the_platform(self) -> None:
        """After a failure, raise SandboxError unless the bot had all that it should have."""
        if not self.files.exists():
            raise SandboxError(f"{self.folder} was removed while its bot was playing")
        self.bench.self_test()

    def without_paths(self, output: str) -> str:
        """Messages name the author's files as the author knows them, and the SDK's likewise."""
        for folder in (self.files, *self.bench.kit[:1]):
            output = output.replace(f"{folder}{os.sep}", "")
        return output

    def _words(self, template: str, scratch: Path, allowance: Allowance) -> tuple[str, ...]:
        values: Mapping[str, object] = {
            "tool": self.bench.toolchain.tool,
            "home": self.bench.toolchain.home,
            "bin": self.bench.toolchain.tool.parent,
            "kit": next(iter(self.bench.kit), ""),
            "files": self.files,
            "entry": self.files / self.layout.entry,
            "main": self.layout.main_class,
            "out": self.out,
            "executable": self.out / ("bot.exe" if IS_WINDOWS else "bot"),
            "classpath": f"{self.out}{os.pathsep}.",
            "scratch": scratch,
            "heap": allowance.memory_mb * 3 // 4,
        }
        lists = {
            # "./" keeps a name such as -o.c or @list.c from being taken for an option.
            "{sources}": [f"./{source}" for source in self.layout.sources],
            "{tracer}": [str(file) for file in self.bench.toolchain.tracer],
        }
        return tuple(
            word
            for pattern in template.split()
            for word in (lists[pattern] if pattern in lists else [pattern.format_map(values)])
        )
