"""How many steps a second `BatchEnv` takes, beside `RussianBankEnv`.

Run it with `python -m benchmarks.batch`. Both play at random, in short turns. A step includes
making the observation and the mask, but not choosing the action.
"""

import os
import time

import numpy as np

from bots.ports import VARIANT_SLUGS
from bots.sdk.batch import BatchEnv
from bots.sdk.environment import RussianBankEnv
from games.russian_bank import round as engine

TURNS, SIZE, BATCH_STEPS, SINGLE_STEPS = 10, 1024, 100, 2000


def single_seconds(env: RussianBankEnv, rng: np.random.Generator) -> float:
    seconds, mask = 0.0, env.observe(env.agent_selection)["action_mask"]
    for _ in range(SINGLE_STEPS):
        action = int(rng.choice(np.flatnonzero(mask)))
        began = time.perf_counter()
        env.step(action)
        if env.table.is_over:
            env.reset()
        mask = env.observe(env.agent_selection)["action_mask"]
        seconds += time.perf_counter() - began
    return seconds


def batch_seconds(env: BatchEnv, rng: np.random.Generator) -> float:
    seconds = 0.0
    for _ in range(BATCH_STEPS):
        rounds, legal = divmod(np.flatnonzero(env.masks.view(bool)), env.masks.shape[1])
        starts = np.searchsorted(rounds, np.arange(SIZE + 1))
        actions = legal[rng.integers(starts[:-1], starts[1:])]
        began = time.perf_counter()
        env.step(actions)
        seconds += time.perf_counter() - began
    return seconds


def main() -> None:
    rng, cores = np.random.default_rng(1), os.cpu_count() or 1
    kind = "pure Python" if engine.__file__.endswith(".py") else "compiled"
    for variant in VARIANT_SLUGS:
        single = RussianBankEnv(variant)
        single.reset(seed=1)
        batches = [BatchEnv(variant, SIZE, seed=1, threads=threads) for threads in (1, cores)]
        turns = [
            [single_seconds(single, rng), *(batch_seconds(each, rng) for each in batches)]
            for _ in range(TURNS)
        ]
        steps = np.array([SINGLE_STEPS, SIZE * BATCH_STEPS, SIZE * BATCH_STEPS])
        alone, batched, threaded = steps / np.mean(turns, axis=0)
        print(
            f"Steps a second, {variant}: RussianBankEnv {alone:,.0f} ({kind} engine), "
            f"BatchEnv {batched:,.0f} ({batched / alone:.0f} times; target: 20), "
            f"on {cores} threads {threaded:,.0f}"
        )


if __name__ == "__main__":
    main()
