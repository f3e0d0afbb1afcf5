from itertools import pairwise

from ladder.ratings.entrant_stats import HistoryPoint
from ladder.ratings.house_comparison import HouseRating
from ladder.web.charts import LABEL_WIDTH, RatingChart


def test_every_version_is_marked_but_labels_keep_apart_and_the_latest_has_one():
    rows = [HistoryPoint("match", 1500, 1510, version, 1) for version in range(1, 101)]
    marks = RatingChart(rows).marks()
    labelled = [x for x, label in marks if label]
    assert (len(marks), marks[-1][1]) == (100, "v100")
    assert {after - before for before, after in pairwise(labelled)} == {LABEL_WIDTH}


def test_a_house_bots_name_is_on_the_side_of_its_line_away_from_the_rating():
    house = [HouseRating(name="weaker", rating=1590), HouseRating(name="stronger", rating=1610)]
    lines = RatingChart([HistoryPoint("match", 1500, 1600, 1, 1)], house).house_lines()
    assert {name: is_under for _, name, is_under in lines} == {"weaker": True, "stronger": False}
