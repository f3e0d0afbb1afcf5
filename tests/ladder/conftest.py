import pytest

from ladder.celery import app
from ladder.http import rate_limits
from ladder.seasons import ladders
from ladder.submissions import house


@pytest.fixture(autouse=True)
def sent(db, monkeypatch):
    """The (task, arguments, queue) of each message. No worker listens: a test runs tasks itself."""
    messages = []
    monkeypatch.setattr(
        app, "send_task", lambda task, args, queue: messages.append((task, tuple(args), queue))
    )
    return messages


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    rate_limits.counters().database.execute("DELETE FROM counts")


@pytest.fixture
def prepared(db):
    """The house bots and the default ladders."""
    house.install_house_bots()
    ladders.install_default_ladders()
