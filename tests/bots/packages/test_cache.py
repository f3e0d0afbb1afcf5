"""The build cache keeps to its limits, and never evicts a build that is in use."""

import os
import shutil
import subprocess
import sys
import tempfile
from types import SimpleNamespace

import pytest

from bots.packages import BuildError, CacheLimits, Workshop
from bots.packages.cache import Cache
from bots.sandbox import MB
from tests.bots.hosting import package, require_sandbox

HOLDS_A_BUILD = """
import sys
from pathlib import Path
from bots.packages import CacheLimits, Workshop
assert Workshop(Path(sys.argv[1]), cache_limits=CacheLimits(100)).built(sys.argv[2])
print("held", flush=True)
sys.stdin.read()
"""


def bot(name, megabytes=2):
    return package({"main.py": f"{name!r}", "data": bytes(megabytes * MB)})


def cached(folder):
    return sorted(path.read_text().strip("'") for path in folder.glob("builds/*/bot/main.py"))


def use(workshop, names):
    """Each in a job of its own, an hour after the one before."""
    for name in names:
        for folder in workshop.cache.glob("builds/*"):
            os.utime(folder, (0, folder.stat().st_mtime - 3600))
        workshop.build(bot(name))
        workshop.release_builds()


@pytest.fixture
def capped(tmp_path):
    require_sandbox()
    return lambda *limits: Workshop(tmp_path, cache_limits=CacheLimits(*limits))


@pytest.fixture
def disk_of_10_mb(tmp_path, monkeypatch):
    """Only the bots' data files take room on it."""

    def usage(_):
        used = sum(path.stat().st_size for path in tmp_path.rglob("data"))
        return SimpleNamespace(free=10 * MB - used)

    monkeypatch.setattr(shutil, "disk_usage", usage)


def test_the_least_recently_used_build_goes_first(capped, tmp_path):
    use(capped(7), "abcad")
    assert cached(tmp_path) == ["a", "c", "d"]
    assert list((tmp_path / "scratch").iterdir()) == []


def test_a_lower_cap_applies_to_what_is_there(capped, tmp_path):
    use(Workshop(tmp_path), "abc")
    capped(3)
    assert cached(tmp_path) == ["c"]


def test_builds_in_use_stay_even_over_the_cap(capped, tmp_path):
    worker, neighbour = capped(0), capped(0)
    worker.build(bot("a")), worker.build(bot("b"))
    use(neighbour, "c")
    neighbour.tidy()
    assert cached(tmp_path) == ["a", "b"]
    worker.release_builds()
    neighbour.tidy()
    assert cached(tmp_path) == []


def test_a_build_is_held_from_before_it_appears(capped, tmp_path, monkeypatch):
    worker, neighbour, hold = capped(0), capped(0), Cache.hold
    builds = []

    def evict_and_hold(cache, folder):
        neighbour.tidy()
        builds.append(cached(tmp_path))
        return hold(cache, folder)

    monkeypatch.setattr(Cache, "hold", evict_and_hold)
    worker.build(bot("a"), heartbeat=neighbour.tidy)
    assert builds == [[], [], ["a"]]


def test_another_process_holds_a_build_until_it_is_killed(capped, tmp_path):
    use(capped(100), "ab")
    command = [sys.executable, "-c", HOLDS_A_BUILD, tmp_path, bot("a").digest]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        assert other.stdout.readline() == b"held\n"
        capped(0)
        assert cached(tmp_path) == ["a"]
        other.kill()
    capped(0)
    assert cached(tmp_path) == []


def test_room_is_made_before_a_build_is_written(capped, tmp_path, disk_of_10_mb):
    worker = capped(100, 1)
    use(worker, "abcd")
    with pytest.raises(BuildError):  # so that nothing is evicted afterwards
        worker.build(package({"main.py": "(", "data": bytes(4 * MB)}))
    assert cached(tmp_path) == ["c", "d"]


def test_room_is_made_for_a_cached_bot_when_the_disk_has_filled(capped, tmp_path, disk_of_10_mb):
    worker = capped(100, 3)
    use(worker, "abc")
    (tmp_path / "data").write_bytes(bytes(3 * MB))
    assert worker.built(bot("a").digest)
    assert cached(tmp_path) == ["a", "c"]


def test_eviction_needs_no_new_folder(capped, tmp_path, monkeypatch):
    def full(*_, **__):
        raise OSError(28, "No space left on device")

    use(capped(100), "a")
    monkeypatch.setattr(tempfile, "mkdtemp", full)
    capped(0)
    assert list(tmp_path.rglob("data")) == []
