from datetime import timedelta

import pytest

from ladder.realtime import heartbeats


@pytest.fixture(autouse=True)
def slow_tests_are_not_downtime(monkeypatch):
    monkeypatch.setattr(heartbeats, "DOWN_AFTER", timedelta(minutes=30))
