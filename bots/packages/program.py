"""A built bot, and the commands that build and start it."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import msgspec

from bots.packages.layout import Layout
from bots.packages.runtimes import Runtime
from bots.packages.settings import checked_settings
from bots.packages.toolchains import Toolchain
from bots.packages.variants import includes_variant
from bots.sandbox import IS_WINDOWS, MB, Allowance, Command, SandboxError

if not IS_WINDOWS:
    import resource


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

    def plays(self, variant: str) -> bool:
        return includes_variant(self.layout.variants, variant)

    def with_variants(self, variants: Iterable[str]) -> Self:
        return replace(self, layout=msgspec.structs.replace(self.layout, variants=tuple(variants)))

    def with_settings(self, settings: Mapping[str, object]) -> Self:
        """The same build, to be started with these over its own. Raises PackageError."""
        added = checked_settings(settings)
        merged = checked_settings({**self.settings, **added})
        return replace(self, layout=msgspec.structs.replace(self.layout, settings=merged))

    def run_command(self, scratch: Path, allowance: Allowance) -> Command:
        runtime, toolchain = self.bench.runtime, self.bench.toolchain
        heap = _heap_mb(allowance)
        own = {name: value.format(heap=heap) for name, value in runtime.environment.items()}
        return Command(
            argv=self._words(runtime.run, scratch, allowance),
            folder=self.files,
            readable=(self.folder, *toolchain.programs_read, *self.bench.kit),
            environment={**self.settings, **own},
            confined=self.bench.confined,
            stack_mb=runtime.stack_mb,
        )

    def build_command(self, scratch: Path, allowance: Allowance) -> Command:
        runtime, toolchain = self.bench.runtime, self.bench.toolchain
        return Command(
            argv=self._words(runtime.build, scratch, allowance),
            folder=self.files,
            readable=(self.folder, *toolchain.builds_read, *self.bench.kit),
            writable=(self.files, self.out),
            environment={
                **self.layout.build_environment,
                **runtime.environment,
                "PATH": f"{toolchain.home}/bin:/usr/bin:/bin",
            },
            confined=self.bench.confined,
        )

    def build_commands(self, scratch: Path, allowance: Allowance) -> list[Command]:
        """Those for its libraries, and then its own."""
        own = self.build_command(scratch, allowance)
        steps = [
            replace(
                own,
                argv=(own.argv[0], *step.arguments),
                environment={**own.environment, **step.environment},
            )
            for step in self.layout.steps
        ]
        return [*steps, own]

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
        toolchain = self.bench.toolchain
        classpath = [f"./{path}" for path in self.layout.classpath if os.pathsep not in path]
        # Only the sandbox sets the stack's size. Without it, every system has room for this.
        stack_kb = (self.bench.runtime.stack_mb - 1) * 1024 if self.bench.confined else 984
        values: Mapping[str, object] = {
            "tool": toolchain.tool,
            "home": toolchain.home,
            "bin": toolchain.tool.parent,
            "kit": next(iter(self.bench.kit), ""),
            "files": self.files,
            "entry": self.files / self.layout.entry,
            "main": self.layout.main_class,
            "out": self.out,
            "executable": self.out / ("bot.exe" if IS_WINDOWS else "bot"),
            "classpath": os.pathsep.join([str(self.out), ".", *classpath]),
            "scratch": scratch,
            "heap": _heap_mb(allowance),
            "stack_kb": stack_kb,
        }
        lists = {
            # "./" keeps a name such as -o.c or @list.c from being taken for an option.
            "{sources}": [f"./{source}" for source in self.layout.sources],
            "{tracer}": [str(file) for file in (*toolchain.linked_in, *toolchain.tracer)],
            "{options}": list(self.layout.options),
        }
        return tuple(
            word
            for pattern in template.split()
            for word in (lists[pattern] if pattern in lists else [pattern.format_map(values)])
        )


def _heap_mb(allowance: Allowance) -> int:
    """Under `ulimit -v`, the heap must leave room for all else that a runtime reserves."""
    heap = allowance.memory_mb * 3 // 4
    if IS_WINDOWS or (most := resource.getrlimit(resource.RLIMIT_AS)[0]) < 0:
        return heap
    return min(heap, most // MB * 3 // 8)
