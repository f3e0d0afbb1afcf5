import subprocess
import sys
from pathlib import Path

import pytest

from tests.bots.hosting import require_language, source
from tests.vectors import MATCHES_FILE

SDK_BOT = """\
from bots.sdk import run
seen = []
def choose(view):
    seen.append(view.decision)
    print("thinking", view.decision)
    return view.legal[0]
run(choose)
"""


def in_pdb(typed, *arguments):
    command = [sys.executable, "-m", "bots.cli", "rerun", MATCHES_FILE, "--seat", "0", "--debug"]
    return subprocess.run(
        [*command, *arguments],
        input=typed,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def test_a_bot_is_stopped_at_a_decision_with_the_state_of_those_before(crapette):
    Path("mine.py").write_text(SDK_BOT)
    done = in_pdb("p (view.decision, seen)\nc\n", "mine.py", "--decision", "3")
    assert done.returncode == 0, done.stdout
    assert "mine.py(3)choose()" in done.stdout
    assert "(3, [0, 1, 2])" in done.stdout
    assert ("thinking 2" in done.stdout, "thinking 3" in done.stdout) == (False, True)


@pytest.mark.parametrize("script", ["net.py", "-m net"])
def test_a_command_is_stopped_too_and_again_where_it_crashes(crapette, script):
    Path("net.py").write_text(source("share = 1 / (request['decision'] - 2)"))
    line = f"{sys.executable} {script}"
    done = in_pdb(
        "p 'at', share\nc\np 'crashed', request['decision']\nq\n",
        line,
        "--command",
        "--decision",
        "2",
    )
    assert "('at', -1.0)" in done.stdout
    assert "ZeroDivisionError" in done.stdout
    assert "('crashed', 2)" in done.stdout


def test_it_needs_to_know_where_to_stop(crapette):
    run = crapette("rerun", MATCHES_FILE, "house:random", "--seat", 0, "--debug")
    assert (run.status, "--decision N" in run.err) == (2, True)


def test_a_debug_build_names_its_variables(crapette):
    require_language("c")
    Path("mine.c").write_text("int main(void) {\n  int depth = 42;\n  return depth - 42;\n}\n")
    assert "isn't a program" in crapette("build", "mine.c", "--out", "mine.c").err
    built = crapette("build", "mine.c?DEPTH=3", "--debug")
    assert "DEPTH=3 gdb -ex 'run < request.json' " in built.out
    assert subprocess.run(["./mine.debug"]).returncode == 0
    program = Path("mine.debug").read_bytes()
    assert b"depth\0" in program
    assert (
        "Only a Python bot"
        in crapette("rerun", MATCHES_FILE, "mine.c", "--seat", 0, "--debug", "--decision", 0).err
    )
