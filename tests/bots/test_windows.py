"""The code that Windows takes, run here without the modules and functions that only Unix has."""

import os
import subprocess
import sys
import threading
import time

import pytest

from bots.cli.terminal import split_command
from bots.packages import BuildError
from bots.packages.cache import Cache
from bots.sandbox import Scratch, sweep
from tests.bots.hosting import LIKE_WINDOWS, eventually, package, play, source


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr("bots.sandbox.meter.METERED", False)
    for name, module in list(sys.modules.items()):
        if name.startswith("bots.") and hasattr(module, "IS_WINDOWS"):
            monkeypatch.setattr(module, "IS_WINDOWS", True)


def test_the_commands_need_nothing_of_unix(tmp_path):
    def crapette(line, status=0):
        done = subprocess.run(
            [sys.executable, "-m", "bots.cli", *line.split()],
            env=os.environ | LIKE_WINDOWS | {"XDG_CACHE_HOME": str(tmp_path / "cache")},
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    crapette("new mine")
    (tmp_path / "crash.py").write_text("import numpy\n1 / 0")
    played = crapette("match mine house:random --target 1 --out game.json")
    assert "unconfined here (the sandbox needs Linux, and this is Windows)" in played
    assert " beats " in played
    assert "as recorded" in crapette("rerun game.json mine")
    assert "none ended in a forfeit" in crapette("compare mine mine --target 1 --matches 1")
    assert 'File "crash.py", line 2' in crapette("trial crash.py", status=1)
    assert list((tmp_path / "cache/crapette/scratch").iterdir()) == []


def test_what_a_bot_prints_stays_with_its_decision(unconfined, windows):
    each = """
        print("error", request["decision"], file=sys.stderr)
        print("output", request["decision"], end="\\r\\n")
    """
    lines = list(play(unconfined, source(each), decisions=30)[1].log.lines())
    assert len(lines) == 60
    assert all(line in (f"error {at}", f"output {at}") for at, line in lines)


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("time.sleep(600)", "time"),
        ("while True: print('x' * 1000)", "output"),
        ("while True: print('x' * 1000, file=sys.stderr)", "output"),
        ("sys.exit(3)", "crash"),
    ],
)
def test_a_failing_bot_forfeits_and_leaves_no_thread(unconfined, windows, code, cause):
    threads = set(threading.enumerate())
    limits = {"cpu_seconds": 0.1, "start_seconds": 0} if cause == "time" else {"output_mb": 1}
    result, _ = play(unconfined, source(before=code), **limits)
    assert result.cause == cause
    eventually(lambda: set(threading.enumerate()) <= threads)


def test_the_last_output_of_a_crash_is_kept(unconfined, windows):
    _, bot = play(unconfined, "for number in range(20): print(number, flush=True)\n1 / 0")
    assert {"19", "ZeroDivisionError: division by zero"} <= set(bot.log.last_lines(40))


def test_a_bot_is_not_given_the_authors_token(unconfined, windows, monkeypatch):
    monkeypatch.setenv("CRAPETTE_TOKEN", "secret")
    monkeypatch.setenv("SYSTEMROOT", "needed")
    shown = "print(os.getenv('CRAPETTE_TOKEN'), os.getenv('SYSTEMROOT'))"
    assert play(unconfined, source(shown))[1].log.last_lines(1) == ["None needed"]


def test_a_syntax_error_is_the_authors(unconfined, windows):
    with pytest.raises(BuildError) as error:
        unconfined.build(package("("))
    assert "SyntaxError" in error.value.log


def test_only_old_scratch_folders_are_swept(tmp_path, windows):
    old, new = Scratch(tmp_path).path, Scratch(tmp_path).path
    os.utime(old, (0, time.time() - 2 * 86_400))
    sweep(tmp_path)
    assert list(tmp_path.iterdir()) == [new]


def test_a_build_waits_for_a_virus_scanner(tmp_path, windows, monkeypatch):
    rename = os.rename

    def refuse_once(*_):
        monkeypatch.setattr(os, "rename", rename)
        raise PermissionError

    monkeypatch.setattr(os, "rename", refuse_once)
    with Cache(tmp_path).making(tmp_path / "built"):
        pass
    assert (tmp_path / "built").is_dir()


def test_a_command_keeps_its_backslashes(windows):
    line = r'"C:\Program Files\python.exe" bots\net.py'
    assert split_command(line) == [r"C:\Program Files\python.exe", r"bots\net.py"]
