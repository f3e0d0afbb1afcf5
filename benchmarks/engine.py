"""How fast the engine plays at random, beside OpenSpiel, and how small a match is stored.

Run it with `python -m benchmarks.engine`. Each engine plays in short turns with the peer, so that
a busy moment slows both. The compiled one is built in a scratch copy, if it isn't the one in use.
"""

import os
import random
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from games.russian_bank import VARIANTS, Round
from scripts.compile_engine import CompileError, compile_engine

ROOT = Path(__file__).parent.parent
TURNS = 60
MATCHES = 21


def our_playouts(variant: str, turn: int, rng: random.Random) -> int:
    moves = 0
    for number in (1, 2, 3):
        table = Round.deal(variant, f"bench-{turn}", number)
        while not table.is_over:
            table.play(rng.choice(table.legal_moves()))
            moves += 1
    return moves


def their_playouts(game: Any, rng: random.Random, ends: list[Any]) -> int:
    steps = 0
    for _ in range(15):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
            steps += 1
        ends.append(state)
    return steps


def rate(work: list[tuple[int, float]]) -> float:
    return sum(count for count, _ in work) / sum(seconds for _, seconds in work)


def timed(playouts: Callable[..., int], *arguments: object) -> tuple[int, float]:
    began = time.process_time()
    return playouts(*arguments), time.process_time() - began


def measure_playouts(label: str) -> None:
    """Print a row for each variant, for the engine that this process has."""
    game = import_module("pyspiel").load_game("solitaire") if find_spec("pyspiel") else None
    rng = random.Random(1)
    for variant in VARIANTS:
        ours, theirs = [], []
        ends: list[Any] = []
        for turn in range(TURNS):
            ours.append(timed(our_playouts, variant, turn, rng))
            if game:
                theirs.append(timed(their_playouts, game, rng, ends))
        row = f"Random playouts, {label}, {variant}: {rate(ours):,.0f} moves a second"
        if not game:
            print(f"{row} (for OpenSpiel beside it, install the extra `bench`)")
            continue
        # OpenSpiel takes a step of its own to turn a card up. Here that is part of a move.
        share = statistics.mean(step.player >= 0 for end in ends for step in end.full_history())
        ratio = rate(ours) / rate(theirs)
        print(
            f"{row}, {ratio / share:.2f} times OpenSpiel's {rate(theirs) * share:,.0f} "
            f"({ratio:.2f} times if its chance steps count as moves)"
        )


def measure_in(root: Path, label: str, engine: str) -> None:
    code = f"from benchmarks.engine import measure_playouts; measure_playouts({label!r})"
    run_with_engine(root, code, engine)


def run_with_engine(root: Path, code: str, engine: str = "") -> None:
    """Run Python code in a process that imports `games` from `root`."""
    environment = os.environ | {
        "CRAPETTE_ENGINE": engine,
        "PYTHONPATH": f"{root}{os.pathsep}{ROOT}",
    }
    subprocess.run([sys.executable, "-P", "-c", code], env=environment, check=True)


def stored_size(variant: str) -> float:
    from bots.house.greedy.main import choose
    from bots.record import pack
    from bots.sdk.selfplay import play

    records = (play(choose, choose, variant, f"bench-{number}") for number in range(MATCHES))
    return statistics.median(len(pack(record)) for record in records)


def main() -> None:
    with TemporaryDirectory() as scratch:
        shutil.copytree(ROOT / "games", Path(scratch, "games"))
        try:
            compile_engine(Path(scratch))
            measure_in(Path(scratch), "compiled", engine="")
        except CompileError as error:
            print(f"Random playouts, compiled: not measured, for the build failed: {error}")
    measure_in(ROOT, "pure Python", engine="pure")
    for variant in VARIANTS:
        print(f"A stored greedy match, {variant}: median {stored_size(variant):,.0f} bytes")


if __name__ == "__main__":
    main()
