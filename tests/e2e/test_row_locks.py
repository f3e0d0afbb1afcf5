"""The tests' in-memory SQLite has no row locks, so the tests of races need PostgreSQL."""

from tests.on_postgres import run_pytest


def test_tournaments_hold_up_under_races(monkeypatch):
    monkeypatch.delenv("PYTEST_XDIST_WORKER", raising=False)
    assert run_pytest("-q", "-p", "no:cacheprovider", "tests/ladder/tournaments/test_races.py") == 0
