from datetime import timedelta

import pytest
from django.utils import timezone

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
