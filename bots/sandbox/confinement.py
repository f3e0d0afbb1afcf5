"""Landlock, seccomp and resource limits, put on between fork and exec. Linux only.

All that might take a lock (imports, libseccomp, logging) happens in the parent, before the fork.
The child only makes system calls, so forking is safe in a worker that has threads.
"""

import ctypes
import errno
import os
import resource
import signal
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NoReturn

from landlock import FSAccess, Ruleset

from bots.sandbox import syscalls
from bots.sandbox.command import MB, Allowance, Command
from bots.sandbox.landlock_errors import landlock_errors

_READ_FILE = FSAccess.READ_FILE | FSAccess.EXECUTE
_WRITE_FILE = FSAccess.READ_FILE | FSAccess.WRITE_FILE | FSAccess.TRUNCATE
_CHANGE_FOLDER = (
    FSAccess.READ_DIR
    | FSAccess.MAKE_REG
    | FSAccess.MAKE_DIR
    | FSAccess.REMOVE_FILE
    | FSAccess.REMOVE_DIR
    | FSAccess.REFER
)

_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _SECCOMP_MODE_FILTER = 1, 22, 2
_CLOSE_RANGE, _CLOSE_RANGE_CLOEXEC = 436, 4
_CAPABILITY_VERSION, _CAP_DAC_OVERRIDE = 0x2008_0522, 1 << 1
_OPEN_FILES = 256

_libc = ctypes.CDLL(None, use_errno=True)
_prctl, _syscall, _capget, _capset = _libc.prctl, _libc.syscall, _libc.capget, _libc.capset


class _Filter(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


class Confinement:
    """Prepared in the parent, entered in the child, and then closed in the parent."""

    def __init__(
        self, command: Command, environment: Mapping[str, str], scratch: Path, allowance: Allowance
    ) -> None:
        self._argv = _strings(command.argv)
        self._environment = _strings(f"{name}={value}" for name, value in environment.items())
        self._filter = syscalls.compile_filter(children=allowance.children)
        self._limits = _resource_limits(allowance, command.stack_mb)
        # A job's shell passes SIGTERM on to its whole group as SIGKILL.
        self._last_signal = signal.SIGTERM if allowance.children else signal.SIGKILL
        self._parent = os.getpid()
        with landlock_errors():
            self._ruleset = Ruleset()
        try:
            self._allow(command.readable, _READ_FILE, FSAccess.READ_DIR)
            self._allow((*command.writable, scratch, Path(os.devnull)), _WRITE_FILE, _CHANGE_FOLDER)
        except OSError:
            self.close()
            raise

    def _allow(self, paths: Iterable[Path], on_files: FSAccess, on_folders: FSAccess) -> None:
        for path in paths:
            rights = on_files | on_folders if path.is_dir() else on_files
            with landlock_errors():
                self._ruleset.allow(path, rules=rights & self._ruleset.restrict_rules)

    def close(self) -> None:
        os.close(self._ruleset._fd)  # the package has no way to close it

    def enter(self) -> NoReturn:
        """Confine this process for good, and replace it with the command."""
        _drop_capabilities()
        _call(_prctl(_PR_SET_PDEATHSIG, *_words(self._last_signal)))
        if os.getppid() != self._parent:
            raise ProcessLookupError("the referee has gone")
        _call(_syscall(*_words(_CLOSE_RANGE, 3, 2**32 - 1, _CLOSE_RANGE_CLOEXEC)))
        self._ruleset.apply()
        bpf = syscalls.for_this_process(self._filter)
        program = ctypes.byref(_Filter(len(bpf) // 8, bpf))
        execve, key, mode = _words(syscalls.EXECVE, syscalls.EXEC_KEY, _SECCOMP_MODE_FILTER)
        for kind, most in self._limits.items():
            resource.setrlimit(kind, (most, most))
        _call(_prctl(_PR_SET_SECCOMP, mode, program))
        _syscall(execve, self._argv[0], self._argv, self._environment, key)
        if ctypes.get_errno() in (errno.ENOMEM, errno.EAGAIN, errno.ENFILE):
            raise OSError("the machine is short of something")
        # Source can build into something that won't start. A self-test tells whose fault it is.
        os.write(2, f"It couldn't be started: {os.strerror(ctypes.get_errno())}\n".encode())
        os._exit(127)


def _resource_limits(allowance: Allowance, stack_mb: int) -> dict[int, int]:
    wanted = {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_NOFILE: _OPEN_FILES,
        resource.RLIMIT_STACK: stack_mb * MB,
        resource.RLIMIT_FSIZE: allowance.disk_mb * MB,
        resource.RLIMIT_DATA: allowance.data_bytes,
    }
    ceilings = {kind: resource.getrlimit(kind)[1] for kind in wanted}
    return {
        kind: most if ceilings[kind] == resource.RLIM_INFINITY else min(most, ceilings[kind])
        for kind, most in wanted.items()
    }


def _drop_capabilities() -> None:
    """Root keeps only its way past file modes, since its runtime may be in someone's home."""
    header, held = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION, 0), (ctypes.c_uint32 * 6)()
    _call(_capget(header, held))
    kept = held[0] & _CAP_DAC_OVERRIDE
    _call(_capset(header, (ctypes.c_uint32 * 6)(kept, kept)))


def _strings(texts: Iterable[str]) -> ctypes.Array[ctypes.c_char_p]:
    encoded = [os.fsencode(text) for text in texts]
    return (ctypes.c_char_p * (len(encoded) + 1))(*encoded)


def _words(*numbers: int) -> list[ctypes.c_ulong]:
    return [ctypes.c_ulong(number) for number in numbers]


def _call(status: int) -> None:
    if status != 0:
        raise OSError("a system call failed")
