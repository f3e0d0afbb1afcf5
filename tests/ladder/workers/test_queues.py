import errno
from datetime import timedelta
from pathlib import Path
from queue import Empty

import pytest
from django.utils import timezone
from kombu import Connection

from ladder.refusals import Refusal
from ladder.workers import queues
from ladder.workers.fleet import Fleet
from tests.ladder import make


def test_a_match_goes_only_to_a_worker_with_both_languages():
    make.worker("python", "c")
    make.worker("rust")
    assert Fleet().can_play("c", "python")
    assert Fleet().can_play("rust", "rust")
    assert Fleet().can_play("rust", queues.HOUSE)
    assert not Fleet().can_play("rust", "python")


def test_a_worker_without_a_sandbox_plays_house_bots_only():
    make.worker(runtimes={}, problem="There is no Landlock.")
    assert Fleet().can_play(queues.HOUSE, queues.HOUSE)
    assert not Fleet().can_play(queues.HOUSE, "python")
    with pytest.raises(Refusal, match="no Landlock"):
        Fleet().check_language("python")


def test_a_silent_worker_no_longer_counts():
    make.worker("java", seen_at=timezone.now() - timedelta(minutes=1))
    make.worker("python")
    assert [offering.language for offering in Fleet().offered_languages()] == ["python"]


def test_the_folder_broker_delivers_once_in_order_and_survives_a_torn_message(tmp_path):
    options = {"data_folder_in": tmp_path, "polling_interval": 0.01}
    (tmp_path / "0_torn.jobs.msg").touch()
    with Connection(
        transport="ladder.workers.folder_broker:Transport", transport_options=options
    ) as link:
        jobs = link.SimpleQueue("jobs", no_ack=True)
        link.SimpleQueue("other-jobs").put("not ours")
        for number in range(3):
            jobs.put(number)
        assert [jobs.get(timeout=30).payload for _ in range(3)] == [0, 1, 2]
        with pytest.raises(Empty):
            jobs.get(timeout=0.05)
    assert len(list(tmp_path.iterdir())) == 1


def test_the_folder_broker_leaves_no_drafts_behind(tmp_path, monkeypatch):
    def fill_the_disk(path, text):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "1_abandoned.jobs.draft").touch()
    monkeypatch.setattr(Path, "write_text", fill_the_disk)
    options = {"data_folder_in": tmp_path}
    with Connection(
        transport="ladder.workers.folder_broker:Transport", transport_options=options
    ) as link:
        jobs = link.SimpleQueue("jobs")
        with pytest.raises(queues.BROKER_ERRORS, match="No space"):
            jobs.put("lost")
    assert list(tmp_path.iterdir()) == []
