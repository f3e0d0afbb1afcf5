from datetime import timedelta

import pytest

from ladder.play import downtime


@pytest.fixture(autouse=True)
def slow_tests_are_not_downtime(monkeypatch):
    monkeypatch.setattr(downtime, "DOWN_AFTER", timedelta(minutes=30))
