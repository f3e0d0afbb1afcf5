"""A worker that is itself at fault says so, and doesn't use up a job's attempts."""

import shutil
from dataclasses import replace
from types import SimpleNamespace

import pytest

from bots.packages import RUNTIMES, Workshop
from ladder.matches.creation import Terms, queue_match
from ladder.matches.match_jobs import MatchRunner
from ladder.submissions import uploads
from ladder.submissions.programs import program_of
from ladder.submissions.trials import TrialRunner
from ladder.workers import job_runner, registration
from ladder.workers.self_check import SelfCheck
from tests.ladder import make
from tests.programs import require

JAVASCRIPT = "require('readline').createInterface({input: process.stdin})\n"


@pytest.fixture
def worker(monkeypatch):
    worker = SelfCheck(installed={"python": "3", "javascript": "20"})
    monkeypatch.setattr(job_runner, "this_worker", worker)
    return worker


def test_a_full_disk_halts_the_worker_and_costs_the_match_nothing(worker, monkeypatch, caplog):
    match = queue_match(Terms("crapette", 30), make.bot().current, make.bot().current)
    with monkeypatch.context() as full:
        full.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
        MatchRunner().run(match.pk)
    match.refresh_from_db()
    assert (match.status, match.attempt) == ("queued", 0)
    assert (worker.is_halted, worker.runtimes) == (True, {})
    assert "takes no jobs for now: the disk" in caplog.text
    worker.run_checks()
    assert list(worker.runtimes) == ["python", "javascript"]


def test_a_worker_evicts_builds_before_it_halts(worker, monkeypatch):
    build = program_of(make.bot().current).folder
    monkeypatch.setattr(
        shutil, "disk_usage", lambda _: SimpleNamespace(free=0 if build.exists() else 2**30)
    )
    worker.run_checks()
    assert (worker.is_halted, build.exists()) == (False, False)


def test_a_broken_language_is_dropped_alone_until_it_works_again(worker, monkeypatch, tmp_path):
    require("node", install="Node.js")
    bot = uploads.create_bot(make.person(), "scripted", make.package(JAVASCRIPT, "bot.js"))

    def use(runtime):
        monkeypatch.setitem(RUNTIMES, "javascript", runtime)
        workshop = Workshop(tmp_path)
        monkeypatch.setattr(registration, "workshop", lambda: workshop)

    sound = RUNTIMES["javascript"]
    use(replace(sound, run="{tool} --no-such-option"))
    TrialRunner().run(bot.newest.pk)
    version = bot.versions.get()
    assert (version.status, version.attempt) == ("checking", 0)
    assert (worker.is_halted, list(worker.runtimes)) == (False, ["python"])
    use(sound)
    worker.run_checks()
    assert list(worker.runtimes) == ["python", "javascript"]
