"""docs/operating.md and the command line's overview leave nothing out."""

import re
from pathlib import Path

import pytest
from django.core.management import get_commands

from ladder.health.alerts import Kind
from ladder.manage import OVERVIEW
from ladder.settings import env
from tests.ladder import make

MANUAL = (Path(__file__).parents[3] / "docs/operating.md").read_text()
OUR_COMMANDS = [name for name, app in get_commands().items() if app == "ladder.ops"]


def test_the_manual_names_every_setting():
    assert "ARENA_DATA" in env.names_read
    assert env.names_read - set(re.findall(r"^\| `(\w+)` \|", MANUAL, re.M)) == set()


def test_the_manual_explains_every_alert_and_metric():
    metrics = re.findall(r"^# TYPE (\w+)", make.browser().get("/metrics").text, re.M)
    assert "arena_concern" in metrics
    assert {*Kind, *metrics} - set(re.findall(r"`([\w-]+)[`{]", MANUAL)) == set()


@pytest.mark.parametrize("command", OUR_COMMANDS)
def test_each_command_is_in_the_manual_and_the_overview(command):
    assert f"`{command}" in MANUAL
    assert f"\n  {command} " in OVERVIEW
