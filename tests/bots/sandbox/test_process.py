"""Bots and builds end with their referee, however it ends, and start from any kind of worker."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from bots.limits import Limits
from bots.packages import Workshop
from bots.player import Contestant
from bots.sandbox import Allowance, Command, Process, SandboxError
from tests.bots.hosting import (
    eventually,
    is_running,
    new_referee,
    package,
    play,
    printed,
    require_language,
    source,
)

ROOT = Path(__file__).parents[3]

REFEREE = """
import sys
from pathlib import Path
from bots.limits import Limits
from bots.packages import Workshop
from bots.player import Contestant
from tests.bots.hosting import new_referee, package, source

workshop = Workshop(Path(sys.argv[1]), confined=sys.argv[2] == "confined")
bot = source("print(os.getpid(), os.environ['TMPDIR'])", after="time.sleep(120)")
with Contestant(workshop.build(package(bot)), Limits()) as contestant:
    referee = new_referee()
    if sys.argv[3] == "paused":
        contestant.decide(referee)
    else:
        contestant.ask(referee.request(10, 0))
    print(*contestant.log.last_lines(1), flush=True)
    input()
"""

BUILDER = """
import sys
from pathlib import Path
from bots.sandbox import Allowance, Command, run_job

folder = Path(sys.argv[1])
system = tuple(path for path in map(Path, ("/usr", "/lib", "/lib64", "/bin")) if path.exists())
command = Command(("/bin/sh", "-c", "/bin/sleep 60 & echo $! > child; wait"), folder, system)
run_job(command, folder, Allowance(64, 1, 8), 60)
"""

CELERY_CHILD = """
import sys, threading, time
from pathlib import Path
import billiard
from bots.packages import Workshop
from tests.bots.hosting import printed, require_language, source

def task(cache):
    threading.Thread(target=time.sleep, args=(60,), daemon=True).start()
    code = "try: os.listdir('/')\\nexcept PermissionError: print('confined')"
    return billiard.current_process().daemon, printed(Workshop(Path(cache)), source(code))

if __name__ == "__main__":
    with billiard.Pool(1) as pool:
        print(pool.apply(task, (sys.argv[1],)))
"""


def start(script, *arguments):
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.Popen(command, cwd=ROOT, stdin=-1, stdout=-1, text=True)


def orphan(workshop, confinement, state):
    """The id and the scratch folder of a bot whose referee was killed outright."""
    with start(REFEREE, workshop.cache, confinement, state) as referee:
        pid, scratch = referee.stdout.readline().split()
        assert is_running(pid)
        referee.kill()
    return int(pid), Path(scratch)


@pytest.mark.parametrize("state", ["paused", "running"])
def test_a_bot_dies_with_its_referee_and_its_scratch_is_swept(workshop, state):
    pid, scratch = orphan(workshop, "confined", state)
    eventually(lambda: not is_running(pid))
    assert scratch.exists()
    Workshop(workshop.cache)
    assert not scratch.exists()


def test_an_unconfined_bot_dies_with_its_referee_too(workshop):
    pid, _ = orphan(workshop, "unconfined", "running")
    eventually(lambda: not is_running(pid))


def test_a_compilers_children_die_with_the_referee(workshop, tmp_path):
    with start(BUILDER, tmp_path) as builder:
        child = tmp_path / "child"
        pid = eventually(lambda: child.exists() and child.read_text().strip())
        assert is_running(pid)
        builder.kill()
    eventually(lambda: not is_running(pid))


def test_a_sweep_spares_a_bot_that_is_playing(workshop):
    program = workshop.build(package(source("print(os.environ['TMPDIR'])")))
    with Contestant(program, Limits()) as contestant:
        contestant.decide(new_referee())
        Workshop(workshop.cache)
        assert Path(*contestant.log.last_lines(1)).exists()


def test_a_bot_that_ignores_its_input_closing_is_ended(workshop):
    [pid] = printed(workshop, source("print(os.getpid())", after="time.sleep(60)"))
    assert not is_running(pid)


def test_bots_start_in_a_daemonic_celery_child_that_has_threads(workshop):
    with start(CELERY_CHILD, workshop.cache) as worker:
        assert worker.stdout.read() == "(True, ['confined'])\n"


def test_bots_start_from_several_threads_at_once(workshop):
    together = threading.Barrier(4)

    def one(number):
        together.wait()
        return play(workshop, source(f"note = '{number % 2}'"), decisions=5)[0]

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(one, range(4))) == [None] * 4


def test_a_runtime_that_has_gone_is_the_platforms_fault(workshop, tmp_path):
    command = Command(("/bin/sh",), tmp_path, readable=(tmp_path / "gone",))
    with pytest.raises(SandboxError, match="could not be started"):
        Process(command, tmp_path, Allowance(64, 1, 8))


def test_a_build_that_is_no_program_is_the_bots_fault(workshop):
    require_language("rust")
    result, contestant = play(workshop, {"main.rs": '#![crate_type = "lib"]'})
    assert result.cause == "crash"
    assert "couldn't be started" in contestant.log.text()


def test_where_the_kernel_cannot_confine_nothing_runs_as_if_it_could(workshop, monkeypatch):
    monkeypatch.setattr("bots.sandbox.process.why_unavailable", lambda: "no Landlock here")
    with pytest.raises(SandboxError, match="no Landlock here"):
        play(workshop, source())
