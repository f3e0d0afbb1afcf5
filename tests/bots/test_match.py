from contextlib import suppress
from pathlib import Path

import pytest

from bots.house.greedy.main import choose as greedy
from bots.house.random.main import choose as at_random
from bots.limits import Limits
from bots.match import play_match
from bots.packages import house_package
from bots.referee import Referee
from bots.sdk import selfplay
from bots.verify import verify
from tests.bots.hosting import (
    PLAYERS,
    eventually,
    is_running,
    new_referee,
    package,
    source,
    state_of,
)


def programs(workshop, *sources):
    return tuple(workshop.build(package(text)) for text in sources)


def states_of(program):
    """The state of each process that runs the program, as /proc gives it."""
    states = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if (process / "cwd").samefile(program.files):
                states.append(state_of(process.name))
    return states


def test_a_hosted_match_is_the_match_played_in_process(workshop):
    referee = Referee("crapo", "same", PLAYERS)
    hosted = workshop.build(house_package("greedy")), workshop.build(house_package("random"))
    reports = play_match(referee, hosted, Limits())
    verify(referee.record())
    assert referee.record() == selfplay.play(greedy, at_random, "crapo", "same")
    assert [report.decisions for report in reports] == referee.decisions
    assert all(report.cpu_seconds > 0 and not report.log for report in reports)


@pytest.mark.parametrize("seat", [0, 1])
def test_a_forfeit_is_a_loss_and_its_record_verifies(workshop, seat):
    sources = [source(), source()]
    sources[seat] = source("assert request['decision'] < 9")
    referee = new_referee()
    reports = play_match(referee, programs(workshop, *sources), Limits())
    assert (referee.result.winner, referee.result.cause) == (1 - seat, "crash")
    assert "AssertionError" in reports[seat].log.text()
    assert not reports[1 - seat].log
    verify(referee.record())


def test_when_the_match_is_over_input_is_closed_and_last_words_are_logged(workshop):
    polite, stubborn = source(after="print('goodbye')"), source(after="while True: pass")
    referee = new_referee(target=1)
    reports = play_match(referee, programs(workshop, polite, stubborn), Limits())
    assert reports[0].log.last_lines(1) == ["goodbye"]
    assert referee.result.reason == "target"


def test_the_heartbeat_comes_while_a_bot_thinks_and_can_stop_the_match(unconfined, tmp_path):
    def heartbeat():
        if (tmp_path / "pid").exists():
            raise InterruptedError

    bot = source(f"print(os.getpid(), file=open('{tmp_path}/pid', 'w')); time.sleep(60)")
    referee = new_referee()
    with pytest.raises(InterruptedError):
        play_match(
            referee, programs(unconfined, bot, bot), Limits(asleep_in_decision=50), heartbeat
        )
    assert referee.result is None
    assert not is_running(int((tmp_path / "pid").read_text()))
    assert list((unconfined.cache / "scratch").iterdir()) == []


def test_the_bot_that_moves_second_starts_at_once_and_is_then_paused(workshop):
    referee = new_referee()
    slow, busy = programs(workshop, source("time.sleep(60)"), source(before="while True: pass"))
    seated = (busy, slow) if referee.turn else (slow, busy)

    def heartbeat():
        eventually(lambda: states_of(busy) == ["T"])
        raise InterruptedError

    with pytest.raises(InterruptedError):
        play_match(referee, seated, Limits(asleep_in_decision=50), heartbeat)
    assert states_of(busy) == []
