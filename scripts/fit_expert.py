"""Fit house:expert's network for one variant by self-play, from a seed.

    python -m scripts.fit_expert crapette

Each generation plays rounds with the network so far, and then moves its values towards what those
rounds went on to show (TD-lambda). The same seed gives the same weights on any processor: sums of
products are exact, and the rest is arithmetic whose rounding IEEE 754 fixes.
"""

import argparse
import os
import time
from collections import deque
from collections.abc import Generator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, TypeAlias

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np

from bots.house import expert
from bots.house.expert.features import NOTHING_NEW, Numbers, features
from bots.house.expert.network import POINTS, Network
from bots.house.expert.search import Effort, search
from games.russian_bank import VARIANTS, Round, Variant

HIDDEN = (96, 32)
GENERATIONS = 100
ROUNDS = 100  # in a generation, played side by side so that they share batches
WINDOW = 12  # generations that are learnt from
TURN_LIMIT = 120  # a round that goes in circles teaches nothing more
EFFORT = Effort(budget=60, batch=8, margin=2, greed=0)
BATCH = 512
STEPS = 250  # of learning in a generation
DECAY = 0.05
GRID = 2.0**18  # steps to a unit: a sum of products of these fits a double's 53 bits


class Stage(NamedTuple):
    """How to learn. Each pair runs from the first generation's figure to the last's."""

    rates: tuple[float, float]
    lambdas: tuple[float, float]


UNTAUGHT = Stage((1.5e-3, 2e-4), (0.95, 0.65))
TAUGHT = Stage((6e-4, 1.5e-4), (0.8, 0.55))

Examples: TypeAlias = list[tuple[bytes, float]]
SelfPlay: TypeAlias = Generator[list[bytes], list[float], Examples]


def play_round(table: Round, trace: float) -> SelfPlay:
    """Play a round, and return its sightings, each with the value that it should have had."""
    steps = []
    while not table.is_over and table.turns < TURN_LIMIT:
        seat, start = table.turn, table.key() + NOTHING_NEW
        plan = yield from search(table, EFFORT)
        for move in plan.moves:
            table.play(move)
        steps.append((seat, start, plan, table.turn))
    examples: dict[bytes, float] = {}
    points = table.points if table.is_over else (table.count(1), table.count(0))
    value = float(points[0] - points[1])  # for seat 0
    for seat, start, plan, next_seat in reversed(steps):
        if plan.sighting:
            examples[plan.sighting] = -value if next_seat else value
            value = trace * value + (1 - trace) * (-plan.value if seat else plan.value)
        examples[start] = -value if seat else value
    return list(examples.items())


def play_together(rounds: list[SelfPlay], network: Network, variant: Variant) -> Examples:
    examples: Examples = []
    waiting = [(each, next(each)) for each in rounds]
    while waiting:
        values = network.values([each for _, asked in waiting for each in asked], variant)
        answered, waiting, start = waiting, [], 0
        for each, asked in answered:
            try:
                waiting.append((each, each.send(values[start : start + len(asked)])))
            except StopIteration as finished:
                examples += finished.value
            start += len(asked)
    return examples


def untaught_layers(variant: Variant, rng: np.random.Generator) -> list[Numbers]:
    """Return a network that goes by the count alone."""
    inputs = features([Round.deal(variant, "").key() + NOTHING_NEW], variant).size
    layers = []
    for rows, columns in pairwise((inputs, *HIDDEN, 1)):
        spread = rows**-0.5 if columns > 1 else 0
        layers.append(rng.normal(0, spread, (rows, columns)).astype(np.float32))
        layers.append(np.zeros(columns, np.float32))
    return layers


def product(left: Numbers, right: Numbers) -> Numbers:
    """Multiply matrices exactly, since each processor has its own order of adding up."""
    steps = [np.rint(each * GRID).astype(np.float64) for each in (left, right)]
    return np.asarray(steps[0] @ steps[1] / GRID**2, np.float32)


def falling(ends: tuple[float, float], count: int) -> list[float]:
    """A geometric series, without the last digits, in which libraries differ."""
    return [round(each, 8) for each in np.geomspace(*ends, count).tolist()]


class Learner:
    """The network's layers in full precision, fitted by Adam, and their running average."""

    def __init__(self, layers: list[Numbers]) -> None:
        self.layers = layers
        self.average = [layer.copy() for layer in self.layers]
        self.means = [np.zeros_like(layer) for layer in self.layers]
        self.squares = [np.zeros_like(layer) for layer in self.layers]
        self.mean_lag = self.square_lag = 1.0  # how much of each is still its starting zero

    def step(self, inputs: Numbers, targets: Numbers, rate: float) -> float:
        """Learn from one batch, and return its mean squared error."""
        signals = [inputs]
        for weights, bias in zip(self.layers[:-2:2], self.layers[1:-2:2], strict=True):
            signals.append(np.maximum(product(signals[-1], weights) + bias, 0))
        outputs = product(signals[-1], self.layers[-2]) + self.layers[-1] + inputs[:, :1]
        slope = errors = outputs - targets[:, None]
        self.mean_lag *= 0.9
        self.square_lag *= 0.999
        ones, size = np.ones(len(inputs), np.float32), np.float32(len(inputs))
        for depth in reversed(range(len(signals))):
            weights_slope, bias_slope = product(signals[depth].T, slope), product(ones, slope)
            if depth:
                slope = product(slope, self.layers[2 * depth].T) * (signals[depth] > 0)
            self._descend(2 * depth, weights_slope / size, rate)
            self._descend(2 * depth + 1, bias_slope / size, rate)
        return float(np.mean(errors**2))

    def _descend(self, index: int, slope: Numbers, rate: float) -> None:
        layer, mean, square = self.layers[index], self.means[index], self.squares[index]
        mean += 0.1 * (slope - mean)
        square += 0.001 * (slope**2 - square)
        scale = np.sqrt(square / (1 - self.square_lag)) + 1e-8
        layer -= rate * (mean / (1 - self.mean_lag) / scale + DECAY * layer)
        self.average[index] += 0.02 * (layer - self.average[index])


def fit(
    variant: Variant, seed: int, generations: int, rounds: int, start: Path | None, out: Path
) -> None:
    rng = np.random.default_rng(seed)
    learner = Learner(Network.load(start).layers if start else untaught_layers(variant, rng))
    window: deque[Examples] = deque(maxlen=WINDOW)
    stage = TAUGHT if start else UNTAUGHT
    rates, traces = falling(stage.rates, generations), falling(stage.lambdas, generations)
    for generation, (rate, trace) in enumerate(zip(rates, traces, strict=True), 1):
        tables = [Round.deal(variant, f"fit-{seed}-{generation}", n) for n in range(rounds)]
        plays = [play_round(table, trace) for table in tables]
        window.append(play_together(plays, Network(learner.average), variant))
        examples = [example for each in window for example in each]
        error = 0.0
        for _ in range(STEPS):
            batch = [examples[index] for index in rng.integers(len(examples), size=BATCH)]
            inputs = features([sighting for sighting, _ in batch], variant)
            targets = np.array([value / POINTS for _, value in batch], np.float32)
            error += learner.step(inputs, targets, rate) / STEPS
        Network(learner.average).save(out)
        print(
            f"generation {generation}: {len(window[-1])} examples, "
            f"error {error**0.5 * POINTS:.2f} points, {time.process_time():.0f} s",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit house:expert's network by self-play.")
    parser.add_argument("variant", choices=VARIANTS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--generations", type=int, default=GENERATIONS)
    parser.add_argument("--rounds", type=int, default=ROUNDS, help="in a generation")
    parser.add_argument("--start", type=Path, help="a network to go on from")
    parser.add_argument("--out", type=Path, help="default: the file that house:expert reads")
    options = parser.parse_args()
    out = options.out or Path(expert.__file__).with_name(f"{options.variant}.npz")
    fit(
        VARIANTS[options.variant],
        options.seed,
        options.generations,
        options.rounds,
        options.start,
        out,
    )


if __name__ == "__main__":
    main()
