"""Settings after a bot's name, and command lines in place of a bot."""

import json
import sys
from pathlib import Path

import pytest

from bots.cli.arguments import is_command_line, split_command_line, split_settings
from tests.bots.hosting import source

SHOWS = source("sys.exit(f\"{os.getenv('DEPTH')} and {os.getenv('SPACE')}\")")


@pytest.mark.parametrize(
    ("typed", "bot", "settings"),
    [
        ("mybot/?DEPTH=3&SPACE=1e+5&", "mybot/", {"DEPTH": "3", "SPACE": "1e+5"}),
        ("site:mine@2? A = x%26y &B=50%&C=", "site:mine@2", {"A": "x&y", "B": "50%", "C": ""}),
        ("why?A=1", "why?A=1", {}),
        ("why?A=1?B=2", "why?A=1", {"B": "2"}),
    ],
)
def test_settings_are_split_from_the_bot(typed, bot, settings, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("why?A=1").mkdir()
    assert split_settings(typed) == (bot, settings)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("DEPTH", "has no value"),
        ("A=1&A=2", "given twice"),
        ("A=1,B=2", "Join settings with &"),
        ("A=1?B=2", "Join settings with &"),
        ("LD_PRELOAD=x.so", "belongs to the system's loader"),
        ("A=%00", "no control codes"),
    ],
)
def test_bad_settings_are_refused(crapette, settings, words):
    run = crapette("trial", f"house:random?{settings}")
    assert (run.status, words in run.err) == (2, True)


def test_settings_go_over_those_of_bot_toml_with_no_new_build(crapette, data_folder):
    Path("mine").mkdir()
    Path("mine/main.py").write_text(SHOWS)
    Path("mine/bot.toml").write_text("[settings]\nDEPTH = 1\nSPACE = 2")
    assert "3 and 2" in crapette("trial", "mine?DEPTH=3").err
    builds = set((data_folder / "crapette/builds").iterdir())
    played = crapette("match", "mine?SPACE=4", "mine?SPACE=4").out
    assert "1 and 4" in played
    assert "mine?SPACE=4 (A)" in played
    assert set((data_folder / "crapette/builds").iterdir()) == builds
    assert '[settings]\nDEPTH = "3"' in crapette("submit", "mine?DEPTH=3").err


@pytest.mark.parametrize(
    ("line", "words", "settings"),
    [
        ("sh net.sh --gpu?A=1&B=2", ("sh", "net.sh", "--gpu"), {"A": "1", "B": "2"}),
        ("sh 'what?A=1'", ("sh", "what?A=1"), {}),
        ("sh http://localhost/?A=1", ("sh", "http://localhost/?A=1"), {}),
    ],
)
def test_a_command_keeps_its_own_question_marks(line, words, settings):
    assert split_command_line(line) == (words, settings)


def test_which_bots_are_commands(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("folder").mkdir()
    Path("bot.py").touch()
    Path("program").touch(0o755)
    typed = ["house:greedy", "site:x", "folder?A=1", "./bot.py", "./program?A=1", "python bot.py"]
    assert list(filter(is_command_line, typed)) == typed[-2:]


def test_a_command_has_its_own_environment_and_no_memory_limit(crapette, server, monkeypatch):
    monkeypatch.setenv("SPACE", "inherited")
    before = (
        "held = b'x' * 40_000_000; time.sleep(0.1); open('seen', 'w').write(os.environ['SPACE'])"
    )
    Path("net.py").write_text(source("assert os.environ['DEPTH'] == '3'", before))
    server.answer = 200, b'{"variant": "crapo", "target": null, "limits": {"memory_mb": 30}}'
    line, ladder = f"{sys.executable} net.py?DEPTH=3", f"{server.url}/ladders/small/"
    assert "add --command" in crapette("match", line, "house:random").err
    crapette("match", line, line, "--command", "--ladder", ladder, "--out", "m.json", "--seed", "s")
    assert json.loads(Path("m.json").read_text())["result"]["reason"] == "single"
    assert Path("seen").read_text() == "inherited"
    assert "as recorded" in crapette("rerun", "m.json", line, "--command", "--seat", 0).out
