from datetime import UTC, datetime, timedelta

import pytest
from celery import Celery

from ladder.ops.management.commands.schedule import Metronome


@pytest.mark.parametrize("left", [0.5, 0.004])
def test_the_metronome_sleeps_until_a_chore_is_due_and_never_spins(left):
    app, start = Celery(set_as_current=False), datetime(2030, 1, 1, tzinfo=UTC)
    app.now = lambda: start
    app.conf.update(result_expires=None, beat_schedule={"a": {"task": "a", "schedule": 1}})
    metronome = Metronome(app, max_interval=1)
    metronome.schedule["a"].last_run_at = start - timedelta(seconds=1 - left)
    assert metronome.tick() == pytest.approx(left, abs=1e-4)
