"""A real worker whose disk fills or whose runtime breaks, and `doctor`."""

import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from tests.e2e import entrants
from tests.e2e.cluster import Cluster
from tests.e2e.fault_run import SETTINGS
from tests.e2e.servers import wait_for
from tests.e2e.site import PYTHON_ONLY, Installation
from tests.programs import require

DISK_MB = 200
# The mount is the worker's own, and goes when the worker does.
MOUNT = f'"$0" -t tmpfs -o size={DISK_MB}m small "$ARENA_DATA" && exec "$@"'


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A cluster with one worker, whose data folder is a small disk."""
    within = [require("unshare", install="util-linux"), "--map-root-user", "--mount"]
    if subprocess.run([*within, "true"], capture_output=True).returncode:
        pytest.skip("this user can't make a mount namespace")
    folder = tmp_path_factory.mktemp("broken")
    (disk := folder / "small").mkdir()
    with Cluster(folder, **SETTINGS) as site:
        site.manage("prepare")
        entrants.pause_ladders(site)
        within += ["/bin/sh", "-c", MOUNT, require("mount", install="util-linux")]
        worker = site.spawn("work", within=within, ARENA_DATA=str(disk))
        site.disk = Path(f"/proc/{worker.pid}/root{disk}")
        site.spawn("schedule")
        site.serve()
        entrants.found_ladder(site)
        entrants.wait_for_matches(site, 1)
        yield site


def check_halts_and_recovers(site, concern, mend):
    wait_for(lambda: concern in site.page("/status/").text, "the worker to say so")
    wait_for(lambda: not site.count("matches_match WHERE status = 'running'"), "it to let go")
    mend()
    entrants.wait_for_matches(site, 2)
    assert not site.count("matches_match WHERE reason IN ('forfeit', 'aborted')")
    wait_for(lambda: concern not in site.page("/status/").text, "the worker to be well")


def test_a_full_disk_gives_no_forfeits(site):
    filler = site.disk / "filler"
    with filler.open("wb", buffering=0) as file, suppress(OSError):
        for _ in range(DISK_MB):
            file.write(bytes(2**20))
    check_halts_and_recovers(site, "takes no jobs: its disk is full", filler.unlink)
    assert "This worker takes no jobs for now: the disk" in site.log


def test_a_broken_runtime_gives_no_forfeits(site):
    [boot] = site.disk.glob("cache/kits/*/boot.py")
    sound = boot.read_text()
    boot.write_text("raise SystemExit(1)")
    concern = "takes no jobs: Python fails its self-test"
    check_halts_and_recovers(site, concern, lambda: boot.write_text(sound))


def test_doctor_passes_a_sound_site_and_names_what_is_wrong_with_another(site, tmp_path):
    report = site.run("doctor")
    assert report.returncode == 0, report.stdout + report.stderr
    for line in ["ok    database    PostgreSQL", "ok    broker ", "ok    sandbox", "ok    Python"]:
        assert line in report.stdout
    assert "note  Rust        not offered: install rustc" in report.stdout
    assert "No live worker is taking jobs" in report.stdout

    urls = {
        "DATABASE_URL": site.postgres.url + "_missing",
        "REDIS_URL": site.redis.url.removesuffix("0") + "99",
    }
    report = Installation(tmp_path, **urls, **PYTHON_ONLY).run("doctor")
    assert report.returncode == 1
    assert '"postgres_missing" does not exist' in report.stdout
    assert "Not in order: database, broker." in report.stderr
    assert "Traceback" not in report.stderr
