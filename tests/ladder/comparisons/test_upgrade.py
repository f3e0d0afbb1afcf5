"""Comparisons that ended before the reason was stored."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from ladder.comparisons import series
from ladder.comparisons.models import Comparison
from tests.ladder import make

migration = import_module("ladder.comparisons.migrations.0002_endings_and_promotion")


@pytest.mark.parametrize(
    ("stored", "ending"),
    [
        ({"is_over": False}, ""),
        ({"is_over": True}, "stopped"),
        ({"is_over": True, "stored_tally": {"wins": 40}}, "decided"),
    ],
)
def test_the_ending_is_worked_out_from_the_tally(stored, ending):
    bot = make.bot()
    old = bot.current
    series.start_comparison(bot.owner, make.version(bot), old, "crapo")
    Comparison.objects.update(**stored)
    migration.work_out_endings(apps, SimpleNamespace(connection=connection))
    assert Comparison.objects.get().ending == ending
