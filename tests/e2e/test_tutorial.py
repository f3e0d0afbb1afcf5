"""docs/tutorial.md, followed against a real site."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.e2e.servers import wait_for

TUTORIAL = Path(__file__).parents[2] / "docs" / "tutorial.md"
STEP = re.compile(r"^\$ crapette (.+)\n((?:[^$`].*\n)*)|^```python\n((?s:.*?))```", re.MULTILINE)
EXAMPLE_SITE, EXAMPLE_MATCH = "http://127.0.0.1:8000", "/matches/42/"


@pytest.fixture
def crapette(tmp_path):
    environment = {
        "PATH": os.environ["PATH"],
        "XDG_CACHE_HOME": str(tmp_path / "cache"),
        "XDG_CONFIG_HOME": str(tmp_path / "config"),
    }

    def crapette(line, typed="", status=0):
        done = subprocess.run(
            [Path(sys.executable).with_name("crapette"), *shlex.split(line)],
            input=typed,
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            text=True,
        )
        assert done.returncode == status, f"{line}\n{done.stdout}{done.stderr}"
        return done.stdout + done.stderr

    return crapette


def rated_match(site, name):
    """The page of the bot's first rated match, and its seat there."""
    with site.api() as api:

        def rated():
            standings = api.get("ladders/russian-bank/standings/").json()["results"]
            return any(row["name"] == name and row["matches"] for row in standings)

        wait_for(rated, "a rated match")
        match = api.get(f"matches/?bot={name}&status=finished").json()["results"][-1]
        players = api.get(f"matches/{match['id']}/replay/").json()["players"]
    return f"/matches/{match['id']}/", [player["name"] for player in players].index(name)


def test_the_tutorial(site, crapette, tmp_path):
    token, commands = site.token("reader"), []
    for line, shown, code in STEP.findall(TUTORIAL.read_text()):
        if code:
            (tmp_path / "lookahead" / "main.py").write_text(code)
            continue
        if EXAMPLE_MATCH in line:
            page, seat = rated_match(site, "lookahead")
            line = line.replace(EXAMPLE_MATCH, page).replace("--seat 0", f"--seat {seat}")
        if line.startswith("compare"):  # reaching a finding would take a minute of CPU time
            line, shown = f"{line} --matches 2 --jobs 1", "2 matches, of which none ended in a"
        output = crapette(line.replace(EXAMPLE_SITE, site.url), typed=token)
        for expected in shown.splitlines():
            assert expected in output
        commands.append(line.split()[0])
    assert set(commands) == {"new", "match", "replay", "compare", "login", "submit", "rerun"}


def test_submitting_again_and_what_is_refused(site, crapette, tmp_path):
    assert "doesn't accept" in crapette(f"login {site.url}", typed="wrong", status=2)
    crapette(f"login {site.url}", typed=site.token("author"))
    crapette("new 'Mon robot é'")
    assert "no ladder 'poker'" in crapette("submit 'Mon robot é' --ladder poker", status=2)
    assert "someone else's" in crapette("submit 'Mon robot é' --name house:greedy", status=2)

    passed = crapette("submit 'Mon robot é'")
    assert "Version 1 of Mon-robot-e passed" in passed
    assert "once it joins a ladder" in passed
    assert site.page(passed.split()[-1].removeprefix(site.url)).is_success

    (tmp_path / "Mon robot é" / "main.py").write_text("import missing")
    failed = crapette("submit 'Mon robot é'", status=1)
    assert "Version 2 of Mon-robot-e failed its trial" in failed
    assert "No module named 'missing'" in failed

    assert "site:Mon-robot-e: " in crapette("match site:Mon-robot-e house:random --target 1")
    assert "'missing'" in crapette("match site:mon-robot-e@2 house:random --target 1")
    assert "no version 3" in crapette("match site:Mon-robot-e@3 house:random", status=2)
