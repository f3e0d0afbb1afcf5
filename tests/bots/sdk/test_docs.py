import re
import subprocess
import sys
from pathlib import Path

import pytest

from bots.house.random.main import choose as at_random
from bots.limits import Limits
from bots.match import play_match
from bots.packages import house_package, read_path
from bots.referee import Referee
from bots.sdk.selfplay import play
from tests.bots.hosting import PLAYERS


def examples_in(name):
    page = Path(__file__).parents[3] / "docs" / name
    return re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


STEPPING, LEARNER, TRAINING = examples_in("training.md")
EXAMPLES = [*examples_in("sdk.md"), STEPPING]


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_each_example_runs_and_each_bot_among_them_beats_random(example):
    names = {"__name__": "example"}
    exec(example, names)
    if "choose" in names:
        assert play(names["choose"], at_random, "crapette", "docs").result.winner == 0


def test_after_a_short_training_the_learner_beats_beginner_in_the_sandbox(workshop, tmp_path):
    (tmp_path / "learner").mkdir()
    (tmp_path / "learner" / "main.py").write_text(LEARNER)
    shorter = TRAINING.replace("= 80, 200, 512", "= 12, 150, 256")
    assert shorter != TRAINING
    subprocess.run([sys.executable, "-c", shorter], cwd=tmp_path, check=True)
    packages = read_path(tmp_path / "learner"), house_package("beginner")
    referee = Referee("russian-bank", "docs", PLAYERS)
    play_match(referee, tuple(map(workshop.build, packages)), Limits())
    assert (referee.result.winner, referee.result.reason) == (0, "target")
