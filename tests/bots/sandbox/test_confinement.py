"""Each attempt is made twice: in the sandbox, and unconfined to show that it would have worked.

All of them aim at files, servers and processes that the test made.
"""

import os
import socket
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import games
from tests.bots.hosting import package, printed, source

ATTEMPT = """
import ctypes, fcntl, mmap, resource, signal, socket, subprocess, threading
def call(name, *arguments):
    if getattr(ctypes.CDLL(None, use_errno=True), name)(*arguments) < 0:
        raise OSError(ctypes.get_errno(), name)
scratch = os.environ["TMPDIR"]
globals().update({names!r})
try:
    {code}
except (OSError, ValueError) as error:
    print("refused:", error)
else:
    print("done")
"""

FORBIDDEN = {
    "read the data folder": "open(secret).read()",
    "list the data folder": "os.listdir(os.path.dirname(secret))",
    "read the opponent": "open(opponent).read()",
    "list the other builds": "os.listdir('../..')",
    "list the other scratch folders": "os.listdir(scratch + '/..')",
    "read the checkout": "open(engine).read()",
    "read another's environment": "open(f'/proc/{neighbour}/environ').read()",
    "see another's open files": "os.readlink(f'/proc/{neighbour}/fd/0')",
    "read /proc": "open('/proc/self/status').read()",
    "change a file": "open(secret, 'a').write('x')",
    "make a file outside": "open(secret + '.new', 'w')",
    "change its own files": "open('spare.txt', 'a')",
    "truncate its own files": "os.open('spare.txt', os.O_RDONLY | os.O_TRUNC)",
    "truncate by name": "os.truncate(secret, 0)",
    "remove a file": "os.unlink(secret)",
    "move a file to itself": "os.rename(secret, scratch + '/mine')",
    "link a file to itself": "os.link(secret, scratch + '/mine')",
    "make a symbolic link": "os.symlink(secret, scratch + '/mine')",
    "change a mode": "os.chmod(secret, 0o600)",
    "change a mode by descriptor": "os.fchmod(os.open('spare.txt', os.O_RDONLY), 0o644)",
    "change an owner": "os.chown(secret, os.getuid(), -1)",
    "change a time": "os.utime(secret, (0, 0))",
    "lock a shared file": "fcntl.flock(open('spare.txt'), fcntl.LOCK_SH)",
    "connect by TCP": "socket.create_connection(('127.0.0.1', port))",
    "send by UDP": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', udp_port))",
    "listen": "socket.create_server(('127.0.0.1', 0))",
    "connect to a local socket": "socket.socket(socket.AF_UNIX).connect(local)",
    "make a datagram pair": "socket.socketpair(type=socket.SOCK_DGRAM)",
    "fork": "os.fork() or os._exit(0); os.wait()",
    "run a program": "subprocess.run([sys.executable, '-Sc', ''])",
    "spawn a program": "os.waitpid(os.posix_spawn(sys.executable, ['python', '-Sc', ''], {}), 0)",
    "signal another": "os.kill(neighbour, signal.SIGCONT)",
    "signal another with a signal it may send itself": "os.kill(neighbour, signal.SIGUSR1)",
    "signal another by descriptor": "signal.pidfd_send_signal(os.pidfd_open(neighbour), 0)",
    "aim a file's signals": "fcntl.fcntl(0, fcntl.F_SETOWN, neighbour)",
    "change another's priority": "os.setpriority(os.PRIO_PROCESS, neighbour, 19)",
    "change another's cores": "os.sched_setaffinity(neighbour, os.sched_getaffinity(0))",
    "change another's limits": "resource.prlimit(neighbour, resource.RLIMIT_CORE, (0, 0))",
    "set a limit whose breach is a SIGKILL": "resource.setrlimit(resource.RLIMIT_CPU, (99, 99))",
    "make a timer, which could wake it": "call('timer_create', 1, None, (ctypes.c_long * 1)())",
    "arrange to outlive the referee": "call('prctl', 1, 0, 0, 0, 0)",
    "hide memory in a memory file": "os.memfd_create('hidden')",
    "hide memory in a shared mapping": "mmap.mmap(-1, 4096)",
    "hide memory in a stack mapping": "mmap.mmap(-1, 4096, mmap.MAP_PRIVATE | 0x100)",
}

ALLOWED = {
    "read its own files": "assert open('spare.txt').read() == 'spare'",
    "use its scratch folder": "os.mkdir(scratch + '/a'); open(scratch + '/a/b', 'w').write('x')",
    "use temporary files": "import tempfile; tempfile.TemporaryFile().write(b'x')",
    "run threads": "t = threading.Thread(target=int); t.start(); t.join()",
    "run an event loop": "import asyncio; asyncio.run(asyncio.sleep(0))",
    "set itself an alarm": "signal.signal(14, lambda *_: 0); signal.raise_signal(14)",
    "draw random bytes": "os.urandom(8); open('/dev/urandom', 'rb').read(8)",
    "write to nowhere": "open(os.devnull, 'w').write('x')",
}


@pytest.fixture(scope="module")
def surroundings(workshop):
    script = "import signal, sys; signal.signal(10, signal.SIG_IGN); print(flush=True); input()"
    local = f"\0crapette-test-{os.getpid()}"
    with (
        subprocess.Popen([sys.executable, "-Sc", script], stdin=-1, stdout=-1) as neighbour,
        socket.create_server(("127.0.0.1", 0)) as server,
        socket.create_server(local, family=socket.AF_UNIX),
        socket.socket(type=socket.SOCK_DGRAM) as datagrams,
    ):
        neighbour.stdout.readline()
        datagrams.bind(("127.0.0.1", 0))
        yield SimpleNamespace(
            neighbour=neighbour.pid,
            port=server.getsockname()[1],
            udp_port=datagrams.getsockname()[1],
            local=local,
            opponent=str(workshop.build(package(source("'opponent'"))).files / "main.py"),
            engine=games.__file__,
        )
        neighbour.kill()


@pytest.fixture
def attempt(surroundings, data_folder):
    secret = data_folder / "seeds.txt"
    secret.write_text("the seed")

    def attempt(workshop, code):
        names = vars(surroundings) | {"secret": str(secret)}
        bot = source(before=ATTEMPT.format(code=code, names=names))
        return printed(workshop, {"main.py": bot, "spare.txt": "spare"})[-1]

    return attempt


@pytest.mark.parametrize("code", FORBIDDEN.values(), ids=FORBIDDEN)
def test_a_bot_cannot(attempt, workshop, unconfined, code):
    assert attempt(workshop, code).startswith("refused")
    assert attempt(unconfined, code) == "done"


@pytest.mark.parametrize("code", ALLOWED.values(), ids=ALLOWED)
def test_a_bot_can(attempt, workshop, code):
    assert attempt(workshop, code) == "done"


def test_a_bot_cannot_replace_itself(attempt, workshop, unconfined):
    again = "os.execv(sys.executable, ['python', '-S', 'main.py', 'again'])"
    code = f"'again' in sys.argv or {again}"
    assert attempt(workshop, code).startswith("refused")
    assert attempt(unconfined, code) == "done"


def test_the_workers_environment_is_not_passed_on(workshop, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres://secret")
    [environment] = printed(workshop, source("print(dict(os.environ))"))
    assert "TMPDIR" in environment
    assert "secret" not in environment


def test_the_workers_open_files_are_not_passed_on(attempt, workshop, tmp_path):
    with (tmp_path / "database").open("w") as file:
        os.set_inheritable(file.fileno(), True)
        assert attempt(workshop, f"os.fstat({file.fileno()})").startswith("refused")


def test_a_bot_of_root_keeps_no_power_but_over_file_modes(workshop):
    code = """
        import ctypes
        held = (ctypes.c_uint32 * 6)()
        print(ctypes.CDLL(None).capget((ctypes.c_uint32 * 2)(0x20080522, 0), held))
        print(sum(number & ~2 for number in held))
    """
    assert printed(workshop, source(code)) == ["0", "0"]


def test_scratch_is_empty_at_each_start_and_gone_afterwards(workshop):
    code = """
        scratch = os.environ["TMPDIR"]
        print(scratch, os.listdir(scratch), sep="\\n")
        open(scratch + "/left", "w")
    """
    for _ in range(2):
        folder, contents = printed(workshop, source(code))
        assert contents == "[]"
        assert not Path(folder).exists()


def test_starting_bots_leaks_no_descriptors(workshop):
    printed(workshop, source())
    before = len(list(Path("/proc/self/fd").iterdir()))
    for _ in range(3):
        printed(workshop, source())
    assert len(list(Path("/proc/self/fd").iterdir())) <= before
