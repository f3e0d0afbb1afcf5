"""Signals are sent once a bot says that it is waiting, so nothing here depends on timing."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from signal import SIGHUP, SIGINT, SIGKILL, SIGTERM

import pytest

from tests.bots.hosting import eventually, is_running, require_sandbox
from tests.vectors import MATCHES_FILE

# It never answers, ignores what signals it can, and has a child that does likewise.
STUBBORN = "trap '' INT TERM HUP; read request; sleep 600 & touch ready; wait"
BOTS = ["--command", "sh stubborn.sh", "house:random"]


@pytest.fixture
def start(tmp_path, data_folder):
    require_sandbox()
    (tmp_path / "stubborn.sh").write_text(STUBBORN)

    @contextmanager
    def start(*arguments, ignored=()):
        def as_in_a_terminal():
            for number in (SIGINT, SIGTERM, SIGHUP):
                signal.signal(number, signal.SIG_IGN if number in ignored else signal.SIG_DFL)

        with subprocess.Popen(
            [sys.executable, *(() if "-c" in arguments else ("-m", "bots.cli")), *arguments],
            cwd=tmp_path,
            env=os.environ | {"XDG_CACHE_HOME": str(data_folder)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            preexec_fn=as_in_a_terminal,
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    return start


def descendants(pid):
    found = []
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            found += map(int, children.read_text().split())
    return found + [below for child in found for below in descendants(child)]


@pytest.mark.parametrize(
    ("arguments", "number", "send", "status", "said"),
    [
        (["compare", *BOTS, "--jobs", "2"], SIGINT, os.killpg, 0, "No match has been played"),
        (["compare", *BOTS, "--jobs", "1"], SIGKILL, os.kill, -9, ""),
        (["league", *BOTS, "--jobs", "1"], SIGTERM, os.kill, 143, "0 matches"),
        (["match", *BOTS], SIGHUP, os.killpg, 129, ""),
        (["rerun", MATCHES_FILE, *BOTS[:2], "--seat", "0"], SIGINT, os.kill, 130, ""),
    ],
)
def test_many_signals_end_a_command_and_all_that_it_started(
    start, tmp_path, data_folder, arguments, number, send, status, said
):
    with start(*arguments) as process:
        eventually((tmp_path / "ready").exists)
        started = descendants(process.pid)
        assert len(started) >= 3
        while process.poll() is None:  # so that they also arrive while it tidies up
            send(process.pid, number)
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.002)
        out, err = process.communicate(timeout=60)
    assert (process.returncode, said in out, "Traceback" in err) == (status, True, False), err
    eventually(lambda: not any(map(is_running, started)))
    assert list((data_folder / "crapette" / "scratch").iterdir()) == []


def test_a_wait_for_a_site_is_ended_but_not_by_a_hangup_under_nohup(start):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"http://127.0.0.1:{silent.getsockname()[1]}/matches/1/"
        with start("verify", address, ignored=[SIGHUP]) as process, silent.accept()[0]:
            process.send_signal(SIGHUP)
            process.send_signal(SIGTERM)
            assert process.wait(60) == 128 + SIGTERM


def test_a_step_is_finished_first_and_tidying_that_blocks_is_cut_short(start):
    script = """if True:
        import signal, threading
        from bots import signals
        sleep, tidying = signals.time.sleep, threading.Event()
        signals.time.sleep = lambda seconds: tidying.wait()
        try:
            with signals.stopping_on_signals(), signals.signals_postponed():
                signal.raise_signal(signal.SIGTERM)
                print("finished", flush=True)
        except KeyboardInterrupt:
            tidying.set()
            sleep(600)
    """
    with start("-c", script) as process:
        assert process.communicate(timeout=60)[0] == "finished\n"
    assert process.returncode == 128 + SIGTERM


def test_ctrl_c_while_the_command_is_still_loading_prints_no_traceback():
    code = """if True:
        import signal, sys
        from bots.cli import main
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.addaudithook(lambda event, _: event == "import" and signal.raise_signal(signal.SIGINT))
        main()
    """
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (128 + SIGINT, "")
