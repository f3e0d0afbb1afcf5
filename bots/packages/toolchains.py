"""Finding a runtime's programs on this machine, and the files that they need to read."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from bots.packages.languages.executables import own_processor
from bots.packages.runtimes import Runtime
from bots.sandbox import IS_WINDOWS

_RANDOM_DEVICES = ("/dev/random", "/dev/urandom")
_EVERY_PROGRAM_READS = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache"),
    *_RANDOM_DEVICES,
)
_EVERY_BUILD_READS = (
    *("/bin", "/usr/bin", "/usr/include", "/usr/libexec", "/usr/local/include"),
    *("{home}/bin", "{home}/include", "{home}/libexec"),
)
_CRASH_TRACE = Path(__file__).resolve().with_name("crash_trace.c")
_THREAD_STACKS = _CRASH_TRACE.with_name("thread_stacks.c")


@dataclass(frozen=True)
class Toolchain:
    tool: Path
    home: Path
    programs_read: tuple[Path, ...]
    builds_read: tuple[Path, ...]
    tracer: tuple[Path, ...]
    edition: str  # changes when the toolchain does, or the way that it is used
    linked_in: tuple[Path, ...] = ()  # into a C or C++ bot, with the tracer

    def version(self) -> str:
        if not self.tool.name:
            return "static"
        found = re.search(r"\d+(\.\d+)*", re.sub(r"\(.*?\)", "", _ask(self.tool, "--version")))
        return found[0] if found else "unknown"


def find_toolchain(runtime: Runtime) -> Toolchain | None:
    if runtime.is_executable:
        return _for_executables(runtime)
    tool = _find_tool(runtime)
    if tool is None:
        return None
    home = tool.parent.parent
    own = ("{home}/lib", "{home}/lib64", *runtime.reads)
    programs_read = (tool, *_existing((*_EVERY_PROGRAM_READS, *own), home))
    tracer = _find_tracer(tool) if "{tracer}" in runtime.build else ()
    linked_in = (_THREAD_STACKS,) if "{tracer}" in runtime.build and sys.platform == "linux" else ()
    builds_read = (*programs_read, *_existing(_EVERY_BUILD_READS, home), *tracer, *linked_in)
    current = edition([tool, *tracer, *linked_in], runtime)
    return Toolchain(tool, home, programs_read, builds_read, tracer, current, linked_in)


def edition(files: Iterable[Path], *also: object) -> str:
    """A short name that changes when any of the files does."""
    facts = [(file, (details := file.stat()).st_size, details.st_mtime_ns) for file in files]
    return hashlib.sha256(repr((facts, also)).encode()).hexdigest()[:16]


def _for_executables(runtime: Runtime) -> Toolchain | None:
    """They need only the right machine, so they can't read even the system's libraries."""
    processor = None if IS_WINDOWS else own_processor()
    if processor is None or processor.language != runtime.slug:
        return None
    reads = tuple(_existing(_RANDOM_DEVICES, Path()))
    return Toolchain(Path(), Path(), reads, (), (), edition([], runtime))


def _find_tool(runtime: Runtime) -> Path | None:
    if runtime.slug == "python":  # the referee's own, so that compiled modules suit it
        return Path(getattr(sys, "_base_executable", sys.executable)).resolve()
    folders = [folder for folder in os.get_exec_path() if "ccache" not in folder]
    found = shutil.which(runtime.tool, path=os.pathsep.join(folders))
    if found is None:
        return None
    if IS_WINDOWS:  # with no sandbox, it doesn't matter where the program's files really are
        return Path(found).absolute()
    if runtime.prints_home:
        home = Path(_ask(Path(found), *runtime.prints_home.split()))
    else:
        home = Path(found).resolve().parent.parent
    tool = home / "bin" / runtime.tool
    return tool if tool.is_absolute() and tool.exists() else None


def _find_tracer(gcc: Path) -> tuple[Path, ...]:
    """The files to link in, or none if this GCC came without libbacktrace."""
    if IS_WINDOWS:  # the tracer needs Unix's signals
        return ()
    library = Path(_ask(gcc, "-print-file-name=libbacktrace.a"))
    return (_CRASH_TRACE, library.resolve()) if library.is_absolute() else ()


def _ask(program: Path, *arguments: str) -> str:
    """The first line that a program prints, or nothing if it won't."""
    try:
        done = subprocess.run(
            [program, *arguments], stdin=subprocess.DEVNULL, capture_output=True, timeout=60
        )
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return os.fsdecode(done.stdout).partition("\n")[0]


def _existing(patterns: Iterable[str], home: Path) -> list[Path]:
    paths = (Path(pattern.format(home=home)) for pattern in patterns)
    return [found for path in paths for found in path.parent.glob(path.name) if found.exists()]
