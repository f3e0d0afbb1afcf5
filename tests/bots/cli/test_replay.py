import json
import os
import pty
import select
import subprocess
import sys
from pathlib import Path

import pytest

from bots.cli.replay import step_after, steps_of
from bots.record import read_records
from tests.vectors import MATCHES, MATCHES_FILE

STOP_MATCH = list(read_records(MATCHES_FILE.read_bytes()))[-2]


def test_without_a_terminal_every_step_is_printed_and_names_stay_text(crapette):
    players = [{"name": "[red]\x1b]0;title\x07\nnorth"}, {"name": "south"}]
    Path("game.json").write_text(json.dumps(MATCHES[-1] | {"players": players}))
    done = crapette("replay", "game.json", "--move", 370)
    assert (done.status, done.out.count("Portuguese Crapô, round 1, move 37")) == (0, 4)
    assert "[red]" in done.out
    assert "\x1b" not in done.out
    assert "A stalemate, 0 to 14" in done.out
    assert done.out.endswith("Nobody wins, 0 to 14 (single)\n")


@pytest.mark.parametrize(
    ("options", "words"), [(["--match", 8], "no match 8"), (["--round", 9], "no move 0 in round 9")]
)
def test_a_place_that_is_not_there(crapette, options, words):
    done = crapette("replay", MATCHES_FILE, *options)
    assert (done.status, words in done.err) == (1, True)


def test_keys_step_by_move_turn_and_round():
    steps = list(steps_of(STOP_MATCH))
    assert [step_after(key, steps, 5) for key in (" ", "\x1b[D", "s", "?")] == [6, 4, 0, 5]
    assert (step_after("b", steps, 0), step_after("e", steps, 0)) == (0, len(steps) - 1)
    assert steps[step_after("r", steps, 5)][:2] == (2, 0)
    turn = step_after("t", steps, 0)
    assert (steps[turn - 1].table.turns, steps[turn].table.turns) == (0, 1)
    assert step_after("T", steps, turn + 1) == turn
    assert any("Stop is upheld" in step.caption for step in steps)


def test_in_a_terminal_it_waits_for_keys():
    ours, theirs = pty.openpty()
    command = [sys.executable, "-c", "from bots.cli import main; main()", "replay", MATCHES_FILE]
    environment = os.environ | {"TERM": "xterm"}
    child = subprocess.Popen(
        [*command, "--match", "7"], stdin=theirs, stdout=theirs, env=environment
    )

    def press_until(key, words):
        """Keys that come while the screen is drawn may be dropped, so press again."""
        shown = b""
        for _ in range(1200):
            while select.select([ours], [], [], 0.05)[0]:
                shown += os.read(ours, 65536)
            if words in shown:
                return True
            os.write(ours, key)
        return False

    try:
        assert press_until(b"", b"round 1, move 0")
        assert press_until(b"e", b"round 1, move 373")
        assert press_until(b"q", b"\x1b[?1049l")  # the screen is given back
        assert child.wait(60) == 0
    finally:
        child.kill()
        os.close(ours)
        os.close(theirs)
