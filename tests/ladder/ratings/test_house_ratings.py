import json
from itertools import pairwise

import pytest

from bots.house import NAMES
from ladder.seasons.models import STARTING_RATING
from ladder.submissions.house_ratings import FILE, house_rating
from scripts.measure_house_ratings import FIXED_BOT, play_checksum

MEASURED = json.loads(FILE.read_text())


@pytest.mark.parametrize("variant", ["russian-bank", "crapette", "crapo"])
def test_each_house_bot_is_rated_above_the_one_before_it(variant):
    ratings = [house_rating(f"house:{name}", variant) for name in NAMES]
    assert all(weaker < stronger for weaker, stronger in pairwise(ratings))
    assert house_rating(f"house:{FIXED_BOT}", variant) == STARTING_RATING


@pytest.mark.parametrize("name", NAMES)
def test_a_house_bot_plays_as_it_did_when_it_was_measured(name):
    advice = "Run scripts/measure_house_ratings.py again."
    for variant, bots in MEASURED.items():
        assert play_checksum(name, variant) == bots[f"house:{name}"]["play"], advice
