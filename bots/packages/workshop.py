"""Building packages in the sandbox, into a cache that several processes may share."""

import os
import platform
import re
import shutil
import subprocess
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import msgspec

from bots.log import printable
from bots.packages.cache import LARGEST_BUILD_MB, Cache, CacheLimits
from bots.packages.errors import BuildError
from bots.packages.languages import executables
from bots.packages.package import Package
from bots.packages.program import Bench, Program
from bots.packages.python_kit import PythonKit
from bots.packages.reasons import why_build_failed
from bots.packages.runtimes import ALL_RUNTIMES, EXECUTABLES, RUNTIMES, Runtime
from bots.packages.staging import Layout, stage
from bots.packages.toolchains import edition, find_toolchain
from bots.sandbox import Allowance, SandboxError, Scratch, require_space, run_job, start_process

BUILD_SECONDS = 60
BUILD_ALLOWANCE = Allowance(memory_mb=1536, disk_mb=LARGEST_BUILD_MB, threads=128)

_SELF_TEST_ALLOWANCE = Allowance(memory_mb=512, disk_mb=1, threads=64)
_SELF_TEST_SECONDS = 120
# One command compiles both C and C++, and each compiler remarks on the other's standard.
_OTHER_STANDARD = re.compile(
    r"^cc1(?:plus)?: warning: command.line option .-std=.*\n", re.MULTILINE
)


class Workshop:
    """Turns packages into programs. The cache may be thrown away at any time.

    `secrets` are paths that bots must not read, such as the site's data folder. The cache may lie
    inside one, since a bot is given only its own part of it.

    With `cache_limits`, the least recently used builds are evicted. The programs that a workshop
    has returned are safe from eviction, by any process, until its `release_builds` is called.
    """

    def __init__(
        self,
        cache: Path,
        confined: bool = True,
        secrets: Sequence[Path] = (),
        cache_limits: CacheLimits | None = None,
    ) -> None:
        self.cache, self.confined = cache.resolve(), confined
        self.faults: dict[str, str] = {}  # why `runtimes` left each language out
        self._secrets = [secret.resolve() for secret in secrets]
        self._cache = Cache(self.cache, cache_limits)
        self._benches: dict[str, Bench] = {}
        self.tidy()
        self._bench(RUNTIMES["python"])

    def runtimes(self, with_executables: bool = False) -> dict[str, str]:
        """The version of each language whose self-test passes here."""
        versions, self.faults = {}, {}
        for runtime in (ALL_RUNTIMES if with_executables else RUNTIMES).values():
            try:
                versions[runtime.slug] = self._tested_version(runtime)
            except SandboxError as error:
                self.faults[runtime.slug] = str(error)
        return versions

    def built(self, digest: str) -> Program | None:
        for folder in self._cache.builds.glob(f"{digest}-*"):
            if runtime := ALL_RUNTIMES.get(folder.name.split("-")[1]):
                return self._load(self._bench(runtime), digest)
        return None

    def build(self, package: Package, heartbeat: Callable[[], None] | None = None) -> Program:
        """Raises BuildError for the author's mistakes, and SandboxError for the machine's."""
        bench = self._bench_for(package)
        if program := self._load(bench, package.digest):
            return program
        folder = self._folder(bench, package.digest)
        self._cache.make_room(sum(map(len, package.files.values())))
        try:
            with self._cache.making(folder) as draft:
                program = self._compile(bench, package, draft, heartbeat)
                self._cache.hold(draft)  # the lock moves with the folder
        except BuildError:
            bench.self_test()
            raise
        if not self._cache.hold(folder):  # another process's build came first, and is evicted
            return self.build(package, heartbeat)
        self._cache.make_room()
        return replace(program, folder=folder)

    def build_for_debugging(self, package: Package, folder: Path) -> Program:
        """Build it into a new folder, with debugging information and no optimisation."""
        bench, folder = self._bench_for(package), folder.resolve()
        folder.mkdir(parents=True)
        for_debugging = replace(bench, runtime=bench.runtime.for_debugging())
        return self._compile(for_debugging, package, folder, None)

    def release_builds(self) -> None:
        """Allow the programs that were returned so far to be evicted."""
        self._cache.release()

    def self_test(self, language: str) -> None:
        """Build and run the language's own small program afresh, or raise SandboxError."""
        self._bench(ALL_RUNTIMES[language]).self_test()

    def tidy(self) -> None:
        """Remove what processes that have ended left in the cache, and keep to its limits."""
        self._cache.tidy()

    def _bench_for(self, package: Package) -> Bench:
        if package.language not in EXECUTABLES:
            return self._bench(RUNTIMES[package.language])
        runtime, own = EXECUTABLES[package.language], executables.own_processor()
        if find_toolchain(runtime):
            return self._bench(runtime)
        if own is None or own.language == runtime.slug:
            advice = "`crapette submit` can still upload it, and the site then plays its trial."
        else:
            advice = f"This is {own.title}. "
            advice += executables.how_to_build(package.files[package.entry], own)
        raise BuildError(f"{package.entry} runs only under {runtime.tool}. {advice}")

    def _bench(self, runtime: Runtime) -> Bench:
        bench = self._benches.get(runtime.slug)
        if bench is None or not all(path.exists() for path in bench.kit):
            bench = self._benches[runtime.slug] = self._set_up(runtime)
        return bench

    def _set_up(self, runtime: Runtime) -> Bench:
        toolchain = find_toolchain(runtime)
        if toolchain is None:
            raise SandboxError(f"{runtime.title} needs {runtime.tool}, which isn't installed here")
        self_test = partial(self._self_test, runtime)
        bench = Bench(runtime, toolchain, self.confined, self._cache.scratch, self_test)
        if runtime.slug == "python":
            kit = PythonKit(self.cache / "kits", toolchain.tool)
            if not kit.folder.exists():
                with self._cache.making(kit.folder) as draft:
                    kit.assemble(draft)
            bench = replace(bench, kit=(kit.folder, *kit.libraries))
        if self.confined:
            self._require_private([*toolchain.builds_read, *bench.kit])
        return bench

    def _require_private(self, readable: list[Path]) -> None:
        for secret in (*self._secrets, self.cache):
            for path in readable:
                if secret.is_relative_to(path.resolve()):
                    raise SandboxError(f"bots may read {path}, which holds {secret}: move that")

    def _folder(self, bench: Bench, digest: str) -> Path:
        return self._cache.builds / f"{digest}-{bench.runtime.slug}-{bench.toolchain.edition}"

    def _load(self, bench: Bench, digest: str) -> Program | None:
        folder = self._folder(bench, digest)
        if not self._cache.hold(folder):
            return None
        try:
            layout = msgspec.json.decode((folder / "layout.json").read_bytes(), type=Layout)
            os.utime(folder)
        except (OSError, msgspec.DecodeError):
            self._cache.discard(folder)
            return None
        if self._cache.is_disk_short():
            self._cache.make_room()
        return Program(bench, folder, layout)

    def _compile(
        self, bench: Bench, package: Package, folder: Path, heartbeat: Callable[[], None] | None
    ) -> Program:
        try:
            program = Program(bench, folder, stage(package, folder / "bot"))
        except (FileExistsError, IsADirectoryError, NotADirectoryError) as error:
            raise BuildError("A file and a folder have names that differ only by case.") from error
        (folder / "package.json").write_text("{}")  # where Node.js stops looking for one
        if bench.runtime.is_executable:
            (program.files / package.entry).chmod(0o755)
        else:
            program = self._try_layouts(program, package, heartbeat)
        (folder / "layout.json").write_bytes(msgspec.json.encode(program.layout))
        with suppress(FileNotFoundError):
            (program.out / "bot").chmod(0o755)  # the linker wasn't allowed to
        return program

    def _try_layouts(
        self, program: Program, package: Package, heartbeat: Callable[[], None] | None
    ) -> Program:
        """If none builds, the error is that of the layout which follows the conventions."""
        for layout in program.layout.attempts():
            attempt = replace(program, layout=layout)
            if (failure := self._run_build(attempt, heartbeat)) is None:
                return attempt
            if layout is program.layout:
                error = failure
        error.reason = why_build_failed(package, error.log)
        raise error

    def _run_build(
        self, program: Program, heartbeat: Callable[[], None] | None
    ) -> BuildError | None:
        shutil.rmtree(program.out, ignore_errors=True)
        program.out.mkdir(exist_ok=True)
        spent = 0.0
        with Scratch(self._cache.scratch) as scratch:
            for command in program.build_commands(scratch.path, BUILD_ALLOWANCE):
                outcome = run_job(
                    command, scratch.path, BUILD_ALLOWANCE, BUILD_SECONDS, heartbeat, spent
                )
                if outcome.failure:
                    require_space(program.folder, 1)
                    log = printable(program.without_paths(outcome.output))
                    return BuildError(f"The build {outcome.failure}.", _OTHER_STANDARD.sub("", log))
                spent = outcome.seconds
        return None

    def _tested_version(self, runtime: Runtime) -> str:
        bench = self._bench(runtime)
        system = platform.node(), platform.release(), platform.version(), platform.machine()
        tested = edition([], bench.toolchain.edition, bench.kit, self.confined, system)
        folder = self.cache / "tested" / f"{runtime.slug}-{tested}"
        if not folder.exists():
            self._self_test(runtime)
            with self._cache.making(folder) as draft:
                (draft / "version").write_text(bench.toolchain.version())
        return (folder / "version").read_text()

    def _self_test(self, runtime: Runtime) -> None:
        """Build and run the runtime's own small program, afresh, or raise SandboxError."""
        if runtime.is_executable:  # there is no compiler to make one, so test what one relies on
            if os.statvfs(self.cache).f_flag & os.ST_NOEXEC:
                raise SandboxError(f"{self.cache} is mounted noexec, so no executable can run")
            runtime = RUNTIMES["python"]
        bench = self._benches[runtime.slug]
        package = Package.of({f"main{runtime.suffixes[0]}": runtime.self_test.encode()})
        with Scratch(self._cache.scratch) as draft, Scratch(self._cache.scratch) as scratch:
            try:
                output = _output(self._compile(bench, package, draft.path, None), scratch.path)
            except BuildError as error:
                output = f"{error} {error.log}"
            except OSError as error:
                output = str(error)
        if output.split()[-1:] != ["ready"]:
            raise SandboxError(f"{runtime.title} fails its self-test: {output.strip()[-2000:]}")


def _output(program: Program, scratch: Path) -> str:
    """What a small program of our own prints when it is run as a bot is: its errors first."""
    command = program.run_command(scratch, _SELF_TEST_ALLOWANCE)
    with closing(start_process(command, scratch, _SELF_TEST_ALLOWANCE)) as process:
        try:
            output, errors = process.read_to_end(_SELF_TEST_SECONDS)
        except subprocess.TimeoutExpired:
            return "it didn't end"
        return (errors + output).decode(errors="replace")
