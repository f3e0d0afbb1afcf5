import gzip
import json
import resource
import subprocess
import sys
from pathlib import Path

import pytest

from bots.cli.league_file import LeagueFile
from bots.record import read_records
from tests.bots.hosting import source
from tests.vectors import MATCHES_FILE

# A bot forfeits once it has made LASTS decisions, so that matches are short and the order is known.
MINE = source("assert request['decision'] < int(os.environ['LASTS'])")
BOTS = ("./mine.py?LASTS=0", "mine.py?LASTS=200", "mine.py?LASTS=30")


@pytest.fixture
def league(crapette):
    Path("mine.py").write_text(MINE)

    def league(matches, *options, bots=BOTS):
        return crapette("league", *bots, "--matches", matches, "--jobs", 1, "--seed", "s", *options)

    return league


def test_a_stopped_league_is_carried_on_from_the_cache(league, monkeypatch, data_folder):
    add = LeagueFile.add

    def add_then_stop(file, number, *rest):
        outcome = add(file, number, *rest)
        if number == 1:
            raise KeyboardInterrupt
        return outcome

    monkeypatch.setattr(LeagueFile, "add", add_then_stop)
    stopped = league(3)
    assert "2 matches." in stopped.out
    assert "Run the same command again" in stopped.err
    run = league(3, "--json")
    assert "Carrying on from 2 matches" in run.err
    assert "The first forfeit by mine?LASTS=0 was with seed" in run.err
    best, middle, worst = json.loads(run.out)["standings"]
    assert [row["bot"] for row in (worst, best, middle)] == list(BOTS)
    assert [(row["wins"], row["forfeits"]) for row in (best, worst)] == [(2, 0), (0, 2)]
    assert best["elo_interval"][0] < best["elo"] < best["elo_interval"][1]
    assert list((data_folder / "crapette/leagues").iterdir()) == []


@pytest.mark.parametrize("name", ["league.jsonl", "league.jsonl.gz"])
def test_a_file_that_was_cut_short_loses_only_its_unfinished_match(league, name):
    file = Path(name)
    league(2, "--out", name, bots=BOTS[::2])
    before = list(read_records(file))
    file.write_bytes(file.read_bytes()[:-40])
    run = league(3, "--out", name, bots=BOTS[::2])
    assert "only partly written" in run.err
    after = list(read_records(file))
    assert (after[:2], len(after)) == (before, 3)
    reordered = json.loads(league(1, "--out", name, "--json", bots=BOTS[::-2]).out)
    assert (reordered["standings"][0]["bot"], reordered["standings"][0]["wins"]) == (BOTS[2], 3)


def test_other_bots_or_terms_are_refused_and_the_file_is_left_alone(league):
    unplayed = json.loads(league(1, "--out", "l.jsonl", "--json").out)["standings"][2]
    assert (unplayed["elo"], unplayed["matches"]) == (None, 0)
    kept = Path("l.jsonl").read_bytes()

    def refusal(*options, bots=BOTS, out="l.jsonl"):
        run = league(2, "--out", out, *options, bots=bots)
        assert run.status == 2
        return run.err

    assert "its terms are Russian Bank to 300, and these are Russian Bank to 5" in refusal(
        "--target", 5
    )
    assert "its seed is s" in refusal("--seed", "t")
    changed = refusal(bots=[*BOTS[:2], "mine.py?LASTS=31"])
    assert "it has mine?LASTS=30 too; it doesn't have mine?LASTS=31" in changed
    for name, content in {
        "a": MATCHES_FILE.read_bytes(),
        "b": b"notes",
        "c.gz": gzip.compress(kept)[:99],
    }.items():
        Path(name).write_bytes(content)
        assert "isn't a league's file" in refusal(out=name)
        assert Path(name).read_bytes() == content
    Path("twice").write_bytes(kept * 2)
    assert "is damaged after its match 1" in refusal(out="twice")
    Path("mine.py").write_text(MINE + "# changed")
    assert "mine?LASTS=0 has changed" in refusal()
    assert "from 2 to 200 bots" in refusal(bots=BOTS[:1])
    assert Path("l.jsonl").read_bytes() == kept


def test_a_league_and_its_games_need_less_than_a_gigabyte_of_address_space(crapette):
    def limited(line):
        return subprocess.check_output(
            [sys.executable, "-m", "bots.cli", *line.split()],
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30)),
            text=True,
        )

    assert "1 match." in limited(
        "league house:random house:greedy --target 1 --matches 1 --out l.gz"
    )
    assert "follows the rules" in limited("verify l.gz")
