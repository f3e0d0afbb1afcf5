"""Each way for a bot to forfeit, and each thing that looks like one and isn't."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import msgspec
import pytest

from bots.limits import Clock, Limits
from bots.packages import Workshop
from bots.player import Contestant
from bots.sandbox import SandboxError, meter
from games.russian_bank import Move
from tests.bots.hosting import eventually, new_referee, package, play, printed, source

BURN = """
def burn(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end: pass
"""
SCRATCH = "os.chdir(os.environ['TMPDIR'])\n"
THEN_WAIT = "\ntime.sleep(2)"
THREADS = (
    "import threading\nfor _ in range({}): threading.Thread(target=time.sleep, args=[9]).start()"
)
MAPPED = """
import ctypes
with open("file", "w+b", buffering=0) as file:
    file.write(b"x" * 4096)
    ctypes.CDLL(None).mmap(None, ctypes.c_long(4096), 1, 2, file.fileno(), ctypes.c_long(0))
os.unlink("file")
"""

# What the bot does when asked, the limit that it breaks, the cause, and some of the explanation.
FORFEITS = {
    "illegal": ("move = 'pass'", {}, "illegal", "It answered 'pass'"),
    "not a move": ("move = '\\x1b[2J' * 999", {}, "illegal", "The legal moves were"),
    "null": ("move = None", {}, "illegal", "'null'"),
    "a Stop call": ("move = 'stop0'", {}, "illegal", "'stop0'"),
    "exception": ("1 / 0", {}, "crash", "exit status 1"),
    "abort": ("os.abort()", {}, "crash", "signal 6"),
    "early end": ("exit()", {}, "crash", "ended before the match did"),
    "killing itself": ("os.kill(os.getpid(), 9)", {}, "crash", "exit status 1"),
    "terminating itself": ("os.kill(os.getpid(), 15)", {}, "crash", "exit status 1"),
    "thinking": ("burn(5)", {"cpu_seconds": 0.1, "start_seconds": 0.1}, "time", "CPU time"),
    "thinking in a thread": (
        "import threading; t = threading.Thread(target=burn, args=[5]); t.start(); t.join()",
        {"cpu_seconds": 0.1, "start_seconds": 0.1},
        "time",
        "CPU time",
    ),
    "sleeping": ("time.sleep(20)", {"asleep_in_decision": 0.2}, "time", "asleep for 0.2 s"),
    "dozing": ("time.sleep(0.02)", {"asleep_in_match": 0.2}, "time", "0.2 s of the match"),
    "sleeping noisily": (
        "for _ in range(4000): print('z', flush=True); time.sleep(0.005)",
        {"asleep_in_decision": 0.2},
        "time",
        "An answer is a line like",
    ),
    "no flush": (
        "print(json.dumps({'move': move})); continue",
        {"asleep_in_decision": 0.2},
        "time",
        "forgot to flush",
    ),
    "no newline": (
        "print(json.dumps({'move': move}), end='', flush=True); continue",
        {"asleep_in_decision": 0.2},
        "time",
        "with a newline",
    ),
    "closed output": ("os.close(1); time.sleep(20)", {"asleep_in_decision": 0.2}, "time", "asleep"),
    "memory held": ("held = b'x' * 60_000_000" + THEN_WAIT, {"memory_mb": 48}, "memory", "48 MB"),
    "memory at a stroke": ("bytes(2**30)", {"memory_mb": 48}, "memory", "48 MB"),
    "threads": (THREADS.format(8) + THEN_WAIT, {"threads": 4}, "memory", "4 threads"),
    "a long line": ("print('x' * 200_000)", {"line_kb": 64}, "output", "over 64 KB"),
    "a flood": ("for _ in range(50_000): print('x')", {"output_mb": 1}, "output", "over 1 MB"),
    "a flood of errors": ("os.write(2, b'x' * 3_000_000)", {"output_mb": 1}, "output", "over 1 MB"),
    "one large file": (
        SCRATCH + "open('file', 'w').write('x' * 3_000_000)",
        {"scratch_mb": 1},
        "output",
        "scratch folder",
    ),
    "many files": (
        SCRATCH + "for n in range(100): open(str(n), 'w')" + THEN_WAIT,
        {"scratch_mb": 1},
        "output",
        "scratch folder",
    ),
    "deleted files": (
        "import tempfile\nheld = [tempfile.TemporaryFile() for _ in range(3)]\n"
        "for file in held: file.write(b'x' * 600_000)" + THEN_WAIT,
        {"scratch_mb": 1},
        "output",
        "scratch folder",
    ),
    "a deleted mapping": (SCRATCH + MAPPED + THEN_WAIT, {}, "output", "scratch folder"),
}


@pytest.mark.parametrize(("code", "limits", "cause", "words"), FORFEITS.values(), ids=FORFEITS)
def test_a_forfeit_has_its_cause_and_an_explanation(workshop, code, limits, cause, words):
    result, contestant = play(workshop, source(code, before=BURN), decisions=2000, **limits)
    assert (result.reason, result.cause) == ("forfeit", cause), contestant.log.text()
    assert words in result.detail
    assert result.detail.isprintable()
    assert len(result.detail) < 1000
    assert list((workshop.cache / "scratch").iterdir()) == []


@pytest.mark.parametrize(
    "name", ["memory held", "memory at a stroke", "threads", "a long line", "a flood", "many files"]
)
def test_within_larger_limits_the_same_bot_plays_on(workshop, name):
    code = FORFEITS[name][0].replace(THEN_WAIT, "\ntime.sleep(0.1)")
    assert play(workshop, source(code))[0] is None


def test_unconfined_a_bot_could_pass_for_a_victim_of_the_platform(unconfined):
    with pytest.raises(SandboxError, match="SIGKILL"):
        play(unconfined, source("os.kill(os.getpid(), 9)"))


def test_a_crash_is_logged_with_the_authors_own_frames_and_kept_out_of_the_result(workshop):
    result, contestant = play(workshop, source("raise KeyError('my secret plan')"))
    assert "secret" not in result.detail
    log = contestant.log.text()
    assert 'File "main.py", line 6' in log
    assert "KeyError: 'my secret plan'" in log
    assert str(workshop.cache) not in log


@pytest.mark.parametrize(
    "answer",
    [
        r"""f'{{"move": "{move}"}}\r\n'""",
        r"""f'\ufeff{{"move": "{move}"}}\n'""",
        r"""f'\n\t  {{ "move" : " {move} " }}  \n\n'""",
        r"""f'{{"move": "{move.lower()}", "depth": 3}}\n'""",
        r"""f'thinking…\n{{"score": 3}}\n[1]\n{{"move": "{move}"}}\nafterthought\n'""",
    ],
)
def test_answers_as_people_really_print_them(workshop, answer):
    code = f"print({answer}, end='', flush=True); continue"
    assert play(workshop, source(code), decisions=20)[0] is None


def test_output_and_notes_are_logged_at_their_decision(workshop):
    code = "n = request['decision']; print('err', n, file=sys.stderr); note = f'note {n}'"
    _, contestant = play(workshop, source(code), decisions=2)
    assert contestant.log.text() == "[0] err 0\n[0] note: note 0\n[1] err 1\n[1] note: note 1\n"


def test_a_bot_that_answers_and_ends_loses_only_when_it_is_asked_again(workshop):
    bot = source("print(json.dumps({'move': move})); sys.exit()")
    assert play(workshop, bot, decisions=1)[0] is None
    assert play(workshop, bot, decisions=2)[0].cause == "crash"


def test_a_bot_that_never_reads_cannot_block_the_referee(workshop):
    program = workshop.build(
        package('print(\'{"move": "draw"}\\n\' * 200, flush=True)\nwhile 1: 0')
    )
    request = new_referee().request(10, 0)
    with Contestant(program, Limits()) as contestant:
        assert {contestant.ask(request).move for _ in range(200)} == {"draw"}


def test_starting_is_free_up_to_a_point(workshop):
    bot = source(before=BURN + "burn(0.3)")
    result, contestant = play(workshop, bot, cpu_seconds=0.1, increment=0)
    assert (result, contestant.clock.left) == (None, 0.1)
    assert contestant.clock.used >= 0.3
    assert play(workshop, bot, cpu_seconds=0.1, start_seconds=0.1)[0].cause == "time"


def test_what_was_free_at_the_start_is_not_kept_for_later(workshop):
    bot = source("burn(0.3 * request['decision'])", before=BURN)
    assert play(workshop, bot, decisions=2, cpu_seconds=0.1)[0].cause == "time"


def test_only_the_first_answers_that_are_not_house_to_house_earn_time(workshop):
    bot = source(
        "move = request['legal'][-(request['decision'] % 2)]\nprint(move, request['increment'])"
    )
    _, contestant = play(workshop, bot, decisions=60, increment=100, increment_answers=20)
    earned = 0
    for _, line in contestant.log.lines():
        move, offered = line.split()
        assert float(offered) == (100 if earned < 20 else 0)
        earned += not Move.parse(move).is_shuffle
    assert 20 < earned < 60
    assert 2000 < contestant.clock.left <= 2010


def test_a_restarted_bot_carries_on_with_its_clock_and_log(workshop):
    program, referee = workshop.build(package(source("print(request['time_left'])"))), new_referee()
    with Contestant(program, Limits(), Clock(left=3.5)) as first:
        first.decide(referee)
    referee.play_forced()
    clock = msgspec.json.decode(msgspec.json.encode(first.clock), type=Clock)
    with Contestant(program, Limits(), clock, first.log) as second:
        second.decide(referee)
    assert second.log.last_lines(2) == ["3.5", "3.51"]
    assert second.clock.decisions == 2


def test_a_bot_gets_no_cpu_off_its_turn(workshop):
    ponders = BURN + "import threading; threading.Thread(target=burn, args=[20]).start()"
    program = workshop.build(package(source("print(os.getpid())", before=ponders)))
    with Contestant(program, Limits()) as contestant:
        referee = new_referee()
        contestant.take_turn(referee)
        pid = int(*contestant.log.last_lines(1))
        threads = list(Path(f"/proc/{pid}/task").glob("*/stat"))
        eventually(lambda: all(") T " in thread.read_text() for thread in threads))
        paused_at = meter.cpu_seconds(pid)
        time.sleep(0.2)
        assert meter.cpu_seconds(pid) == pytest.approx(paused_at, abs=0.01)
        contestant.ask(referee.request(10, 0))  # the control, which leaves it running
        eventually(lambda: meter.cpu_seconds(pid) > paused_at + 0.05)


def test_waiting_for_a_core_is_not_sleep(workshop):
    cores = os.sched_getaffinity(0)
    spin = [sys.executable, "-Sc", "import time\nwhile time.process_time() < 5: pass"]
    os.sched_setaffinity(0, {min(cores)})
    rivals = [subprocess.Popen(spin, start_new_session=True) for _ in range(4)]
    try:
        began = time.monotonic()
        result, contestant = play(workshop, source("burn(0.3)", BURN), asleep_in_decision=0.3)
        waited = time.monotonic() - began - contestant.clock.used
    finally:
        os.sched_setaffinity(0, cores)
        for rival in rivals:
            rival.kill()
            rival.wait()
    assert waited > 0.3
    assert result is None


def test_a_referee_that_stalls_costs_the_bot_nothing(workshop):
    program, referee = workshop.build(package(source("burn(0.06)", BURN))), new_referee()
    limits = Limits(asleep_in_decision=0.3)
    with Contestant(program, limits, heartbeat=lambda: time.sleep(0.4)) as contestant:
        contestant.decide(referee)
    assert referee.result is None


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM])
def test_a_bot_killed_from_outside_is_the_platforms_fault(workshop, number):
    referee = new_referee()
    with Contestant(workshop.build(package(source("print(os.getpid())"))), Limits()) as contestant:
        contestant.take_turn(referee)
        os.kill(int(*contestant.log.last_lines(1)), number)
        with pytest.raises(SandboxError, match=number.name):
            contestant.decide(referee)
    assert referee.result is None


@pytest.mark.parametrize("full_after", [0, 1])
def test_a_full_disk_is_the_platforms_fault(workshop, monkeypatch, full_after):
    program, referee = workshop.build(package(source("raise OSError(28, 'full')"))), new_referee()
    plenty = shutil.disk_usage(workshop.cache)._replace(free=10**10)
    readings = iter([plenty] * full_after)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: next(readings, plenty._replace(free=0)))
    with pytest.raises(SandboxError, match="is full"), Contestant(program, Limits()) as contestant:
        contestant.decide(referee)
    assert referee.result is None


def test_a_broken_runtime_is_the_platforms_fault(workshop, tmp_path):
    own = Workshop(tmp_path)
    program = own.build(package("import bots.sdk"))
    shutil.rmtree(program.bench.kit[0] / "bots")
    with pytest.raises(SandboxError, match="self-test"), Contestant(program, Limits()) as bot:
        bot.decide(new_referee())


def test_a_cache_that_goes_in_mid_match_is_the_platforms_fault(workshop):
    program = workshop.build(package(source("open('main.py')  # soon gone")))
    with Contestant(program, Limits()) as contestant:
        referee = new_referee()
        contestant.take_turn(referee)
        shutil.rmtree(program.folder)
        with pytest.raises(SandboxError, match="removed"):
            contestant.decide(referee)


def test_without_proc_the_wall_clock_stands_in(unconfined, monkeypatch, tmp_path):
    monkeypatch.setattr(meter, "METERED", False)
    monkeypatch.setattr(meter, "PROC", tmp_path)
    assert printed(unconfined, source("print('fine')")) == ["fine"]
    result, _ = play(unconfined, source("time.sleep(20)"), cpu_seconds=0.1, start_seconds=0)
    assert result.cause == "time"
