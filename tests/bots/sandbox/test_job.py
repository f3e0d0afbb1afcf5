"""A compiler's limits, tried with small scripts that would soon end by themselves."""

from pathlib import Path

import pytest

from bots.packages import RUNTIMES
from bots.packages.toolchains import find_toolchain
from bots.sandbox import Allowance, Command, SandboxError, run_job
from tests.bots.hosting import eventually, is_running, require_sandbox

ALLOWANCE = Allowance(memory_mb=48, disk_mb=2, threads=8)
IN_A_CHILD = "import os, sys, time\nif os.fork(): sys.exit(os.wait()[1] and 1)\n"


@pytest.fixture
def run(tmp_path):
    require_sandbox()
    python = find_toolchain(RUNTIMES["python"])

    def run(code, seconds=30, confined=True):
        argv = (str(python.tool), "-SBc", IN_A_CHILD + code)
        command = Command(argv, tmp_path, python.builds_read, confined=confined)
        return run_job(command, tmp_path, ALLOWANCE, seconds)

    return run


def test_it_may_start_children_and_both_streams_are_kept(run):
    outcome = run("print('out', flush=True); print('err', file=sys.stderr)")
    assert (outcome.failure, outcome.output) == (None, "out\nerr\n")


@pytest.mark.parametrize(
    ("code", "failure"),
    [
        ("sys.exit(3)", "failed"),
        ("held = b'x' * 64_000_000; time.sleep(20)", "used more than 48 MB of memory"),
        ("for n in range(3): open(str(n), 'w').write('x' * 900_000)", "wrote more than 2 MB"),
        ("for _ in range(20): print('x' * 1_000_000)", "printed more than 16 MB"),
        ("all(os.fork() for _ in range(10)); time.sleep(20)", "started more than 8"),
    ],
)
def test_a_childs_excess_ends_the_job(run, code, failure):
    outcome = run(code)
    assert outcome.failure.startswith(failure)
    assert len(outcome.output) <= 64 * 1024


@pytest.mark.parametrize("waste", ["time.sleep(20)", "while time.process_time() < 5: pass"])
def test_a_slow_job_is_killed_as_a_group(run, waste):
    outcome = run(f"print(os.getpid(), flush=True)\n{waste}", seconds=0.5)
    assert outcome.failure == "took more than 0.5 seconds"
    eventually(lambda: not is_running(int(outcome.output)))


@pytest.mark.parametrize(
    "code", ["os.setsid()", "os.setpgid(0, 0)", "import socket; socket.socket()", "open({this!r})"]
)
def test_it_can_neither_leave_its_group_nor_reach_outside(run, code):
    code = code.format(this=str(Path(__file__)))
    assert "PermissionError" in run(code).output
    assert run(code, confined=False).failure is None


def test_a_job_that_is_killed_is_the_platforms_fault(run):
    with pytest.raises(SandboxError, match="killed from outside"):
        run("os.kill(0, 9)")
