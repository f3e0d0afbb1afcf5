"""Small bots written in the tests, and ways to have them play."""

import os
import time
from pathlib import Path
from textwrap import dedent, indent

import pytest

from bots.limits import Limits
from bots.packages import RUNTIMES, Package
from bots.player import Contestant
from bots.record import Player
from bots.referee import Referee
from bots.sandbox import why_unavailable
from tests.programs import require

PLAYERS = (Player("first", "bot"), Player("second", "bot"))
LIKE_WINDOWS = {"PYTHONPATH": str(Path(__file__).with_name("like_windows"))}
PLAIN = """\
import json, os, sys, time
{before}
for line in sys.stdin:
    request = json.loads(line)
    move, note = request["legal"][0], None
{each}
    print(json.dumps({{"move": move, "note": note}}), flush=True)
{after}
"""


def require_sandbox():
    if reason := why_unavailable():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def require_language(language):
    if language != "python":
        require(RUNTIMES[language].tool, install=RUNTIMES[language].title)


def source(each="", before="", after=""):
    """A bot that answers legal[0], with code of its own before, in and after its loop."""
    each = indent(dedent(each), "    ")
    return PLAIN.format(before=dedent(before), each=each, after=dedent(after))


def package(files):
    """A package of one Python source, or of files given as text or bytes."""
    files = {"main.py": files} if isinstance(files, str) else files
    return Package.of({name: _as_bytes(content) for name, content in files.items()})


def new_referee(target=300, variant="crapette"):
    referee = Referee(variant, "test", PLAYERS, target)
    referee.play_forced()
    return referee


def play(workshop, files, decisions=1, **limits):
    """Have a bot make that many decisions, for either seat. Returns the result and the bot."""
    referee = new_referee()
    with Contestant(workshop.build(package(files)), Limits(**limits)) as contestant:
        while referee.result is None and contestant.clock.decisions < decisions:
            contestant.decide(referee)
            referee.play_forced()
    return referee.result, contestant


def printed(workshop, files, **limits):
    """What a bot logs by the time of its first answer, which must be a legal one."""
    result, contestant = play(workshop, files, **limits)
    assert result is None, (result, contestant.log.text())
    return [line for _, line in contestant.log.lines()]


def state_of(pid):
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0]


def is_running(pid):
    try:
        return state_of(pid) != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def eventually(condition):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return value


def _as_bytes(content):
    return content.encode() if isinstance(content, str) else content
