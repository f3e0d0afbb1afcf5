import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from bots.packages import RUNTIMES, BuildError, Workshop
from bots.sandbox import SandboxError
from tests.bots.hosting import package, printed, require_language, source


def test_a_package_is_built_once_and_found_by_its_digest(workshop):
    bot = package(source("'once'"))
    assert workshop.built(bot.digest) is None
    program = workshop.build(bot)
    (program.out / "mark").touch()
    assert Workshop(workshop.cache).built(bot.digest).folder == program.folder
    assert (workshop.build(bot).out / "mark").exists()


def test_the_cache_can_be_thrown_away(workshop, tmp_path):
    own, bot = Workshop(tmp_path / "cache"), source("import games.russian_bank; print('ok')")
    assert printed(own, bot) == ["ok"]
    shutil.rmtree(own.cache)
    assert own.built(package(bot).digest) is None
    assert printed(own, bot) == ["ok"]


def test_workshops_that_race_on_one_cache_all_succeed(workshop, tmp_path):
    with ThreadPoolExecutor(3) as threads:
        logs = threads.map(lambda _: printed(Workshop(tmp_path), source("print('ok')")), range(3))
        assert list(logs) == [["ok"]] * 3
    assert len(list((tmp_path / "builds").iterdir())) == 1


def test_builds_that_are_long_unused_are_dropped(workshop):
    old, new = (workshop.build(package(source(f"'{age}'"))) for age in ("old", "new"))
    os.utime(old.folder, (0, 0))
    Workshop(workshop.cache)
    assert (old.folder.exists(), new.folder.exists()) == (False, True)


def test_it_refuses_to_start_if_bots_could_read_the_data_folder(workshop):
    with pytest.raises(SandboxError, match="bots may read"):
        Workshop(workshop.cache, secrets=[Path(sys.base_prefix) / "lib" / "data"])


def test_a_data_folder_in_the_checkout_is_no_obstacle(workshop):
    own = Workshop(workshop.cache, secrets=[Path(__file__).parents[3] / "data"])
    assert printed(own, source("import numpy, bots.sdk; print('ok')")) == ["ok"]


def test_a_failed_build_leaves_nothing(workshop):
    bot = package("(")
    with pytest.raises(BuildError):
        workshop.build(bot)
    assert workshop.built(bot.digest) is None
    assert list((workshop.cache / "scratch").iterdir()) == []


def test_a_cache_that_cannot_be_written_is_the_platforms_fault(workshop, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full)
    with pytest.raises(SandboxError, match="No space left"):
        workshop.build(package(source("'no room'")))


def test_only_runtimes_that_work_are_listed_and_a_restart_tests_none(workshop, monkeypatch):
    require_language("c")
    runtimes = {
        "python": RUNTIMES["python"],
        "rust": replace(RUNTIMES["rust"], tool="no-such-compiler"),
        "c": replace(RUNTIMES["c"], build="{tool} -no-such-option"),
    }
    monkeypatch.setattr("bots.packages.workshop.RUNTIMES", runtimes)
    own = Workshop(workshop.cache)
    assert own.runtimes() == {"python": sys.version.split()[0]}
    assert "isn't installed" in own.faults["rust"]
    assert "-no-such-option" in own.faults["c"]
    with pytest.raises(SandboxError, match="C fails its self-test"):
        own.build(package({"main.c": "int main(void) {}"}))

    del runtimes["c"]
    monkeypatch.setattr("bots.packages.workshop.run_job", None)
    assert "python" in Workshop(workshop.cache).runtimes()
