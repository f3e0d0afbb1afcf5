"""A variant that is added as docs/architecture.md says works everywhere, with no other change."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.e2e.entrants import pause_ladders, succeed
from tests.e2e.servers import wait_for
from tests.e2e.site import PYTHON_ONLY, Site

ROOT = Path(__file__).parents[2]
SLUG, TITLE = "sprint", "Crapette Sprint"


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A copy of the source, with the manual's example in place of the list of variants."""
    copy = tmp_path_factory.mktemp("checkout")
    for folder in ("games", "bots", "ladder", "templates"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("_compiled"))
    manual = (ROOT / "docs" / "architecture.md").read_text()
    [example] = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    variants = copy / "games" / "russian_bank" / "variants.py"
    variants.write_text(f"{variants.read_text()}\n{example}")
    return copy


@pytest.fixture(scope="module")
def site(checkout):
    options = ("--workers", "1", "--live-workers", "1")
    site = Site(checkout / "site", options=options, PYTHONPATH=str(checkout), **PYTHON_ONLY)
    site.program = (sys.executable, "-m", "ladder.manage")
    with site:
        pause_ladders(site)
        yield site
    assert "Traceback" not in site.log, site.log


@pytest.fixture(scope="module")
def api(site):
    return site.api("ada")


def test_it_needs_no_migration(site):
    assert "No changes" in site.manage("makemigrations", "--check", "--dry-run")


def test_it_has_a_ladder_a_rules_page_and_a_place_in_the_menus(site, api):
    assert succeed(api.get(f"ladders/{SLUG}/"))["variant"] == SLUG
    assert "has 7 cards" in site.page(f"/rules/{SLUG}/").text
    for path in ("/", "/ladders/", "/play/", "/rules/", "/matches/"):
        assert TITLE in site.page(path).text, path


def test_the_schema_offers_it_wherever_it_offers_the_others(api):
    schema = api.get("schema/").text
    assert schema.count(f"- {SLUG}\n") == schema.count("- crapo\n") > 0


def test_it_is_played_at_a_table(api):
    state = succeed(api.post("tables/", json={"opponent": "house:planner", "variant": SLUG}))
    table = f"tables/{state['id']}/"
    assert state["frames"][0]["position"]["sides"][0]["reserve_hidden"] == 6
    while not {0, 1} <= {frame["seat"] for frame in state["frames"]}:
        if state["choices"]:
            move = {"move": state["choices"]["moves"][0], "entry": state["entry"]}
            succeed(api.post(f"{table}moves/", json=move))
        state = wait_for(lambda: (now := api.get(table).json())["choices"] and now, "our turn")


def test_it_is_played_in_a_tournament(api):
    terms = {"name": "Sprint Cup", "format": "round-robin", "variant": SLUG, "target": 30}
    cup = f"tournaments/{succeed(api.post('tournaments/', json=terms))['id']}/"
    succeed(api.post(f"{cup}entrants/", json={"names": ["house:random", "house:greedy"]}))
    succeed(api.post(f"{cup}start/"))
    wait_for(lambda: api.get(cup).json()["winner"], "a winner")
    [pairing] = succeed(api.get(f"{cup}pairings/"))["results"]
    record = succeed(api.get(f"matches/{pairing['matches'][0]}/replay/"))
    assert (record["variant"], record["result"]["reason"]) == (SLUG, "target")


def test_the_command_line_plays_it_and_so_does_the_expert(checkout):
    def crapette(*arguments):
        command = [sys.executable, "-m", "bots.cli", *arguments]
        environment = {"XDG_CACHE_HOME": str(checkout / "cache")}
        done = subprocess.run(
            command, cwd=checkout, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    options = ("--variant", SLUG, "--seed", "1", "--target", "1", "--out", "match.json")
    assert "expert beats random" in crapette("match", "house:expert", "house:random", *options)
    assert "follows the rules" in crapette("verify", "match.json")
