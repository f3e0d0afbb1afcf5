from pathlib import Path

from tests.bots.hosting import source


def test_a_working_bot_passes(crapette):
    Path("mine.py").write_text(source())
    run = crapette("trial", "mine.py")
    assert (run.status, run.out) == (0, "mine passed its trial.\n")


def test_a_failure_comes_with_its_log(crapette):
    Path("mine.py").write_text(source("assert request['variant'] != 'crapette'"))
    run = crapette("trial", "mine.py")
    assert run.status == 1
    assert "[0] AssertionError" in run.err
    assert "mine failed its trial. It forfeited its trial game of Crapette." in run.err
