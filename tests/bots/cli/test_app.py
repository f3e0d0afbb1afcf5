import io
import re
import subprocess
import sys

import pytest

from bots.cli.app import app


def test_the_version_names_the_engine(crapette):
    shown = crapette("--version").out
    assert re.fullmatch(r"crapette \d[\w.]+ \((compiled|pure Python) engine\)\n", shown)


@pytest.mark.parametrize("command", [each.callback for each in app.registered_commands])
def test_every_command_has_help(crapette, command):
    run = crapette(command.__name__, "--help")
    assert run.status == 0
    assert " ".join(command.__doc__.split()[:4]) in run.out


def test_it_never_imports_django():
    script = "import bots.cli, sys; print({'django', 'ladder', 'celery'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_a_terminal_that_has_only_ascii(crapette, monkeypatch):
    terminal = io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True)
    monkeypatch.setattr("sys.stdout", terminal)
    assert crapette("--help").status == 0
    assert b"Crap?" in terminal.buffer.getvalue()
