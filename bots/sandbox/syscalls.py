"""The seccomp allow-lists: one for bots, and one for compilers, which start children."""

import errno
import fcntl
import functools
import mmap
import os
import secrets
import signal
import socket
import sys
import termios
from collections.abc import Iterator

import pyseccomp as seccomp
from pyseccomp import EQ, MASKED_EQ, Arg

# The filter is loaded before the bot is, so it has to let one execve through. That one carries
# this number in an unused argument. A second could shed the signal that ends an orphan.
EXEC_KEY = secrets.randbits(63)
EXECVE: int = seccomp.resolve_syscall(seccomp.Arch.NATIVE, "execve")

_OWN_PID = 0x7E57_1D00  # stands for the process's id, which is known only after the fork

_HARMLESS = """
    read readv pread64 preadv preadv2 write writev pwrite64 pwritev lseek close
    dup dup2 dup3 pipe pipe2 sendto recvfrom getsockname eventfd eventfd2
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2
    readlink readlinkat getdents getdents64 getcwd chdir fchdir umask fadvise64
    mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 ftruncate
    brk munmap mremap mprotect madvise mincore membarrier pkey_alloc pkey_free pkey_mprotect
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait
    futex set_robust_list set_tid_address rseq arch_prctl exit exit_group restart_syscall
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait rt_sigpending
    sigaltstack pause alarm setitimer getitimer nanosleep clock_nanosleep
    clock_gettime clock_getres gettimeofday time times getrusage getrlimit getrandom
    sched_yield sched_getaffinity sched_getparam sched_getscheduler getcpu
    sched_get_priority_min sched_get_priority_max uname sysinfo capget
    getpid getppid gettid getpgrp getuid geteuid getgid getegid getresuid getresgid getgroups
"""
_FOR_COMPILERS = "fork vfork execve wait4 waitid recvmsg copy_file_range sendfile"
# Callers fall back to an older call, whose arguments a filter can see, only on ENOSYS.
_ABSENT = "clone3 openat2 io_uring_setup epoll_pwait2 pidfd_open fallocate"
# These succeed and do nothing. Landlock doesn't cover modes, and scratch needn't reach the disk.
_IGNORED = "fsync fdatasync msync"
_IGNORED_FOR_COMPILERS = "chmod fchmod fchmodat"

_CLONE_FILES, _CLONE_VFORK, _CLONE_THREAD, _CLONE_NAMESPACES = 0x400, 0x4000, 0x1_0000, 0x7E02_0000
_MAP_GROWSDOWN, _MAP_HUGETLB = 0x100, 0x4_0000
_PR_SET_NAME, _PR_GET_NAME = 15, 16

Rule = tuple[str, list[Arg]]


def for_this_process(bpf: bytes) -> bytes:
    return bpf.replace(_OWN_PID.to_bytes(4, sys.byteorder), os.getpid().to_bytes(4, sys.byteorder))


@functools.cache
def compile_filter(*, children: bool) -> bytes:
    """The filter as BPF, to be passed through `for_this_process` before it is loaded."""
    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))
    rules.set_attr(seccomp.Attr.ACT_BADARCH, seccomp.KILL_PROCESS)
    allowed = [*_any_use(_HARMLESS), *_file_rules(), *_memory_rules(), *_own_process_rules()]
    ignored = [*_any_use(_IGNORED), *_with("fcntl", 1, fcntl.F_SETLK, fcntl.F_SETLKW)]
    if children:
        allowed += _compiler_rules()
        ignored += _any_use(_IGNORED_FOR_COMPILERS)
    else:
        allowed += _bot_rules()
    for action, calls in (
        (seccomp.ALLOW, allowed),
        (seccomp.ERRNO(0), ignored),
        (seccomp.ERRNO(errno.ENOSYS), _any_use(_ABSENT)),
    ):
        for name, conditions in calls:
            if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) >= 0:
                rules.add_rule(action, name, *conditions)
    return _export_bpf(rules)


def _export_bpf(rules: seccomp.SyscallFilter) -> bytes:
    """Use a socket, as it needs no disk space, and conda's Python has no os.memfd_create."""
    reader, writer = socket.socketpair()
    with reader, writer, reader.makefile("rb") as file:
        rules.export_bpf(writer)  # at most 32 KB, which fits in the socket's buffer
        writer.shutdown(socket.SHUT_WR)
        return file.read()


def _any_use(names: str) -> list[Rule]:
    return [(name, []) for name in names.split()]


def _with(name: str, argument: int, *values: int) -> list[Rule]:
    return [(name, [Arg(argument, EQ, value)]) for value in values]


def _file_rules() -> Iterator[Rule]:
    # Before Linux 6.2, Landlock lets a file that is opened for reading be truncated.
    for name, flags in (("open", 1), ("openat", 2)):
        yield name, [Arg(flags, MASKED_EQ, os.O_TRUNC, 0)]
        yield name, [Arg(flags, MASKED_EQ, os.O_ACCMODE, os.O_WRONLY)]
        yield name, [Arg(flags, MASKED_EQ, os.O_ACCMODE, os.O_RDWR)]
    yield from _with("fcntl", 1, fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_SETFL)
    yield from _with("fcntl", 1, fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC, fcntl.F_GETLK)
    yield from _with("ioctl", 1, termios.TCGETS, termios.FIONREAD, termios.FIONBIO)
    yield from _with("ioctl", 1, termios.FIOCLEX, termios.FIONCLEX)
    # Event loops wake themselves with a stream pair, which can reach no other socket.
    yield _socket_pair(socket.SOCK_STREAM)


def _socket_pair(kind: int) -> Rule:
    return "socketpair", [Arg(0, EQ, socket.AF_UNIX), Arg(1, MASKED_EQ, 0xF, kind)]


def _memory_rules() -> Iterator[Rule]:
    """Any mapping but those that RLIMIT_DATA doesn't count."""
    uncounted = _MAP_GROWSDOWN | _MAP_HUGETLB
    yield "mmap", [Arg(3, MASKED_EQ, uncounted | mmap.MAP_SHARED, 0)]
    yield "mmap", [Arg(3, MASKED_EQ, uncounted | mmap.MAP_ANONYMOUS, 0)]


def _own_process_rules() -> Iterator[Rule]:
    yield from _with("prctl", 0, _PR_SET_NAME, _PR_GET_NAME)
    yield "prlimit64", [Arg(0, EQ, 0), Arg(2, EQ, 0)]  # reads a limit, and sets none
    # Not SIGKILL or SIGTERM, which would pass for the platform's fault and so undo a loss.
    # Go interrupts its own threads with SIGURG, and a collection would wait for ever without it.
    for name in ("SIGABRT", "SIGALRM", "SIGINT", "SIGSEGV", "SIGURG", "SIGUSR1", "SIGUSR2"):
        yield "kill", [Arg(0, EQ, _OWN_PID), Arg(1, EQ, signal.Signals[name])]
        yield "tgkill", [Arg(0, EQ, _OWN_PID), Arg(2, EQ, signal.Signals[name])]


def _bot_rules() -> Iterator[Rule]:
    yield "execve", [Arg(3, EQ, EXEC_KEY)]
    # A thread shares the open files, so that the meter sees them all in one place.
    thread = _CLONE_THREAD | _CLONE_FILES
    yield "clone", [Arg(0, MASKED_EQ, thread | _CLONE_VFORK | _CLONE_NAMESPACES, thread)]


def _compiler_rules() -> Iterator[Rule]:
    """Children, which can't leave the process group, since setsid and setpgid aren't listed."""
    yield from _any_use(_FOR_COMPILERS)
    yield "clone", [Arg(0, MASKED_EQ, _CLONE_NAMESPACES, 0)]
    yield "kill", [Arg(0, EQ, 0)]
    yield _socket_pair(socket.SOCK_SEQPACKET)
