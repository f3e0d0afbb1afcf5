import os

from bots.sandbox import Scratch, sweep
from bots.sandbox.scratch import SMALLEST_ENTRY, bytes_under


def test_folders_of_any_depth_and_mode_are_removed(tmp_path):
    with Scratch(tmp_path) as scratch:
        folder = os.open(scratch.path, os.O_RDONLY)
        for _ in range(1500):
            os.mkdir("deeper", dir_fd=folder)
            folder, above = os.open("deeper", os.O_RDONLY, dir_fd=folder), folder
            os.close(above)
        os.mkdir("locked", mode=0, dir_fd=folder)
        os.close(folder)
        assert bytes_under(scratch.path, enough=10**9) == 10**9, "too deep to measure"
    assert list(tmp_path.iterdir()) == []


def test_a_link_is_removed_and_not_followed(tmp_path):
    (tmp_path / "kept").mkdir()
    (tmp_path / "kept" / "file").touch()
    with Scratch(tmp_path / "scratch") as scratch:
        (scratch.path / "link").symlink_to(tmp_path / "kept")
    assert not scratch.path.exists()
    assert (tmp_path / "kept" / "file").exists()


def test_a_sweep_takes_only_what_nobody_holds(tmp_path):
    (tmp_path / "stale" / "inside").mkdir(parents=True)
    with Scratch(tmp_path) as scratch:
        sweep(tmp_path)
        assert list(tmp_path.iterdir()) == [scratch.path]


def test_empty_files_count(tmp_path):
    for name in "abc":
        (tmp_path / name).touch()
    assert bytes_under(tmp_path, enough=10**9) == 3 * SMALLEST_ENTRY
