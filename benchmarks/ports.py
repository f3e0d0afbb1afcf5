"""How fast each port of the engine plays at random, beside the compiled Python engine.

Run it with `python -m benchmarks.ports`. All play from the same deals, in short turns, so that a
busy moment slows them all. The compiled engine is built in a scratch copy, if it isn't in use.
"""

import random
import shutil
import sys
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.engine import ROOT, rate, run_with_engine, timed
from bots.packages import RUNTIMES
from bots.ports import VARIANT_SLUGS
from games.russian_bank import VARIANTS, Round
from games.russian_bank import round as engine
from games.russian_bank.dealing import deal_packs
from scripts.compile_engine import CompileError, compile_engine
from tests.bots.ports.drivers import DRIVERS, BuiltDriver, deal_command

TURNS = 10
DEALS = 20  # in a turn
PYTHON_PLAYOUTS = 2  # of each deal
PORT_PLAYOUTS = 40

Deal = list[bytes]


def python_playouts(variant: str, deals: list[Deal], rng: random.Random) -> int:
    moves = 0
    for packs in deals * PYTHON_PLAYOUTS:
        table = Round.from_packs(VARIANTS[variant], packs)
        while not table.is_over:
            table.play(rng.choice(table.legal_moves()))
            moves += 1
    return moves


def port_playouts(driver: BuiltDriver, variant: str, deals: list[Deal]) -> list[tuple[int, float]]:
    """Return the moves and the CPU seconds for each deal. A first pass warms up any JIT."""
    commands = [
        command
        for packs in deals
        for command in (deal_command(variant, packs), f"playouts {PORT_PLAYOUTS}")
    ]
    timings = driver.ask(commands * 2)[len(commands) + 1 :: 2]
    return [(int(moves), float(seconds)) for moves, seconds in map(str.split, timings)]


def measure(variant: str, drivers: dict[str, BuiltDriver]) -> None:
    rng = random.Random(1)
    python, ports = [], defaultdict(list)
    for turn in range(TURNS):
        deals = [deal_packs(VARIANTS[variant], f"bench-{turn}", n + 1) for n in range(DEALS)]
        python.append(timed(python_playouts, variant, deals, rng))
        for language, driver in drivers.items():
            ports[language] += port_playouts(driver, variant, deals)
    print(f"Random playouts, compiled Python, {variant}: {rate(python):,.0f} moves a second")
    for language, work in ports.items():
        print(
            f"Random playouts, {RUNTIMES[language].title}, {variant}: {rate(work):,.0f} moves a "
            f"second, {rate(work) / rate(python):.1f} times compiled Python"
        )


def measure_all() -> None:
    with TemporaryDirectory() as scratch:
        drivers = {}
        for language in DRIVERS:
            runtime = RUNTIMES[language]
            if shutil.which(runtime.tool):
                drivers[language] = BuiltDriver(language, Path(scratch, language), fast=True)
            else:
                print(f"Random playouts, {runtime.title}: not measured, for lack of {runtime.tool}")
        for variant in VARIANT_SLUGS:
            measure(variant, drivers)


def main() -> None:
    if not engine.__file__.endswith(".py"):
        measure_all()
        return
    with TemporaryDirectory() as scratch:
        shutil.copytree(ROOT / "games", Path(scratch, "games"))
        try:
            compile_engine(Path(scratch))
        except CompileError as error:
            sys.exit(f"The Python engine couldn't be compiled: {error}")
        run_with_engine(Path(scratch), "from benchmarks.ports import measure_all; measure_all()")


if __name__ == "__main__":
    main()
