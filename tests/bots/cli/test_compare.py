import json
from pathlib import Path

from bots.record import read_records
from tests.bots.hosting import source


def test_it_plays_until_the_test_decides_and_leaves_nothing_behind(crapette, data_folder):
    options = ("--target", 100, "--margin", 400, "--seed", "s", "--variant", "crapette")
    run = crapette("compare", "house:random", "house:greedy", *options, "--jobs", 2)
    assert run.status == 0
    assert run.out.startswith("greedy is stronger than random by ")
    assert run.out.endswith("of which none ended in a forfeit.\n")
    assert list((data_folder / "crapette" / "scratch").iterdir()) == []


def test_the_games_are_kept_in_pairs_on_the_same_deals(crapette):
    options = ("--target", 1, "--matches", 3, "--seed", "s", "--jobs", 1, "--out", "g.jsonl.gz")
    assert crapette("compare", "house:greedy", "house:random?X=1", *options).status == 0
    kept = [(each.seed, each.players[0].name) for each in read_records(Path("g.jsonl.gz"))]
    assert kept == [("s-0", "greedy"), ("s-0", "random?X=1"), ("s-1", "greedy")]
    again = crapette("compare", "house:greedy", "house:random", *options)
    assert (again.status, "already exists" in again.err) == (2, True)
    assert "all 3 matches follow the rules" in crapette("verify", "g.jsonl.gz").out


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
