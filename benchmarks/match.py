"""How fast a whole sandboxed match is, beside a bare pipe and kaggle-environments.

Run it with `python -m benchmarks.match`. The peers are measured in turns with the match, so that
a busy moment slows them all, and each figure is the median of its runs.
"""

import contextlib
import io
import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from bots.limits import Limits
from bots.match import play_match
from bots.packages import Package, Program, Workshop, house_package
from bots.player import Contestant
from bots.protocol import encode
from bots.record import Player, Record
from bots.referee import Referee, requests

RUNS = 15
PLAYERS = (Player("first", "bot"), Player("second", "bot"))
PLAIN_BOT = """\
import json, sys
for line in sys.stdin:
    print(json.dumps({"move": json.loads(line)["legal"][0]}), flush=True)
"""


def sandboxed_match(program: Program, seed: str) -> tuple[float, float, Record]:
    """Seconds a decision, with both bots' starts and ends, and the referee's own CPU time in it."""
    began, cpu = time.perf_counter(), time.process_time()
    referee = Referee("russian-bank", seed, PLAYERS)
    reports = play_match(referee, (program, program), Limits())
    seconds, cpu = time.perf_counter() - began, time.process_time() - cpu
    assert referee.result
    assert referee.result.cause is None, referee.result.detail
    decisions = sum(report.decisions for report in reports)
    return seconds / decisions, cpu / decisions, referee.record()


def bare_pipe(record: Record) -> float:
    """Seconds a round trip of the same requests to the same bot, once it has started.

    The two ends share a core, as a match's do.
    """
    lines = [encode(request) for request, _ in requests(record)]
    command = [sys.executable, "-I", "-c", PLAIN_BOT]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        stdin, stdout = filter(None, (child.stdin, child.stdout))
        moments, cores = [], os.sched_getaffinity(0)
        for pid in (0, child.pid):
            os.sched_setaffinity(pid, {min(cores)})
        for batch in (lines[:1], lines):
            for line in batch:
                stdin.write(line)
                stdin.flush()
                stdout.readline()
            moments.append(time.perf_counter())
    os.sched_setaffinity(0, cores)
    return (moments[1] - moments[0]) / len(lines)


def kaggle_connectx() -> float | None:
    """Seconds a step for two random agents, in process, or None if it isn't installed."""
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            from kaggle_environments import make
    except ImportError:
        return None
    environment = make("connectx")
    began = time.perf_counter()
    steps = sum(len(environment.run(["random", "random"])) - 1 for _ in range(10))
    return (time.perf_counter() - began) / steps


def first_answer(program: Program) -> float:
    """Seconds to start a bot, have its first answer and end it, as a live table does."""
    referee = Referee("russian-bank", "start", PLAYERS)
    referee.play_forced()
    began = time.perf_counter()
    with Contestant(program, Limits()) as contestant:
        contestant.decide(referee)
    assert referee.result is None
    return time.perf_counter() - began


def main() -> None:
    matches, referees, pipes, kaggles = [], [], [], []
    # kaggle-environments has a process of its own, since its imports would slow every fork here.
    with tempfile.TemporaryDirectory() as cache, ProcessPoolExecutor(1) as peer:
        workshop = Workshop(Path(cache))
        plain = workshop.build(Package.of({"main.py": PLAIN_BOT.encode()}))
        with_sdk = workshop.build(house_package("greedy"))
        for run in range(RUNS):
            seconds, cpu, record = sandboxed_match(plain, f"benchmark-{run}")
            matches.append(seconds)
            referees.append(cpu)
            pipes.append(bare_pipe(record))
            kaggles.append(peer.submit(kaggle_connectx).result())
        starts = [statistics.median(map(first_answer, [bot] * RUNS)) for bot in (plain, with_sdk)]
    match, pipe = statistics.median(matches), statistics.median(pipes)
    print(f"Sandboxed match: {1 / match:,.0f} decisions a second, {match * 1e6:.0f} µs each")
    print(f"  of which the referee's own CPU time is {statistics.median(referees) * 1e6:.0f} µs")
    if any(kaggles):
        step = statistics.median(filter(None, kaggles))
        print(f"  kaggle-environments: {1 / step:,.0f} steps a second")
        print(f"    the match is {step / match:.1f} times as fast (target: at least 20)")
    else:
        print("  kaggle-environments isn't installed, so there is no ratio to it")
    print(f"  Bare pipe: {pipe * 1e6:.0f} µs a round trip")
    print(f"    the match takes {match / pipe:.1f} times as long (target: at most 4)")
    print(f"Start to first answer: {starts[0] * 1e3:.0f} ms, {starts[1] * 1e3:.0f} ms with the SDK")


if __name__ == "__main__":
    main()
