import json
from pathlib import Path

from tests.bots.hosting import source


def test_it_plays_until_the_test_decides_and_leaves_nothing_behind(crapette, data_folder):
    options = ("--target", 100, "--margin", 400, "--seed", "s", "--variant", "crapette")
    run = crapette("compare", "house:random", "house:greedy", *options, "--jobs", 2)
    assert run.status == 0
    assert run.out.startswith("greedy is stronger than random by ")
    assert run.out.endswith("of which none ended in a forfeit.\n")
    assert list((data_folder / "crapette" / "scratch").iterdir()) == []


def test_exactly_n_matches_as_json_from_the_side_of_a_in_both_seats(crapette):
    Path("left.py").write_text(source("assert request['seat'] == 0"))
    Path("lost.py").write_text(source("assert request['decision'] < 20"))
    run = crapette(
        "compare", "left.py", "lost.py", "--matches", 3, "--json", "--jobs", 1, "--seed", "s"
    )
    figures = json.loads(run.out)
    assert [figures[name] for name in ("wins", "losses", "draws", "forfeits")] == [2, 1, 0, 3]
    assert round(figures["elo"]) == 120
    assert figures["points_interval"] == [None, None]
    assert "The first forfeit was lost's, with seed s-0 and left in seat 0." in run.err
