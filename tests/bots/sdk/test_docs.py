import re
from pathlib import Path

import pytest

from bots.house.random.main import choose as at_random
from bots.sdk.selfplay import play

PAGE = Path(__file__).parents[3] / "docs" / "sdk.md"
EXAMPLES = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_each_example_runs_and_each_bot_among_them_beats_random(example):
    names = {"__name__": "example"}
    exec(example, names)
    if "choose" in names:
        assert play(names["choose"], at_random, "crapette", "docs").result.winner == 0
