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

from bots.packages.runtimes import Runtime
from bots.sandbox import IS_WINDOWS

_EVERY_PROGRAM_READS = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache"),
    *("/dev/random", "/dev/urandom"),
)
_EVERY_BUILD_READS = (
    *("/bin", "/usr/bin", "/usr/include", "/usr/libexec", "/usr/local/include"),
    *("{home}/bin", "{home}/include", "{home}/libexec"),
)
_CRASH_TRACE = Path(__file__).resolve().with_name("crash_trace.c")


@dataclass(frozen=True)
class Toolchain:
    tool: Path
    home: Path
    programs_read: tuple[Path, ...]
    builds_read: tuple[Path, ...]
    tracer: tuple[Path, ...]
    edition: str  # changes when the toolchain does, or the way that it is used

    def version(self) -> str:
        found = re.search(r"\d+(\.\d+)*", re.sub(r"\(.*?\)", "", _ask(self.tool, "--version")))
        return found[0] if found else "unknown"


def find_toolchain(runtime: Runtime) -> Toolchain | None:
    tool = _find_tool(runtime)
    if tool is None:
        return None
    home = tool.parent.parent
    own = ("{home}/lib", "{home}/lib64", *runtime.reads)
    programs_read = (tool, *_existing((*_EVERY_PROGRAM_READS, *own), home))
    tracer = _find_tracer(tool) if "{tracer}" in runtime.build else ()
    builds_read = (*programs_read, *_existing(_EVERY_BUILD_READS, home), *tracer)
    current = edition([tool, *tracer], runtime)
    return Toolchain(tool, home, programs_read, builds_read, tracer, current)


def edition(files: Iterable[Path], *also: object) -> str:
    """A short name that changes when any of the files does."""
    facts = [(file, (details := file.stat()).st_size, details.st_mtime_ns) for file in files]
    return hashlib.sha256(repr((facts, also)).encode()).hexdigest()[:16]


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
