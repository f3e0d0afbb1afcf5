import os

import pytest

from bots.limits import Limits
from bots.match import play_match
from tests.bots.hosting import new_referee, package, play, source

CORES = getattr(os, "sched_getaffinity", lambda _: ())(0)
pytestmark = pytest.mark.skipif(len(CORES) < 2, reason="needs Linux and two cores")

COUNTS_CORES = source(
    before="seen = [len(os.sched_getaffinity(0))]",
    each="seen.append(len(os.sched_getaffinity(0)))",
    after="print(seen[0], min(seen), file=sys.stderr)",
)
THINKS_IN_A_THREAD = source(
    before="""
        import threading
        def think():
            while len(os.sched_getaffinity(0)) == 1:
                time.sleep(0.001)
    """,
    each="""
        if len(os.sched_getaffinity(0)) == 1:
            thinker = threading.Thread(target=think)
            thinker.start()
            thinker.join()
            note = "released"
    """,
)


def test_quick_bots_start_with_every_core_and_then_share_one(workshop):
    program = workshop.build(package(COUNTS_CORES))
    reports = play_match(new_referee(), (program, program), Limits())
    assert [report.log.last_lines(1) for report in reports] == [[f"{len(CORES)} 1"]] * 2
    assert os.sched_getaffinity(0) == CORES


def test_a_bot_that_takes_long_gets_every_core_back_for_each_thread(workshop):
    result, contestant = play(workshop, THINKS_IN_A_THREAD, decisions=20)
    assert result is None
    assert "released" in contestant.log.text()


def test_the_referee_gets_its_cores_back_after_a_forfeit(workshop):
    result, _ = play(workshop, source("assert request['decision'] < 5"), decisions=50)
    assert result.cause == "crash"
    assert os.sched_getaffinity(0) == CORES
