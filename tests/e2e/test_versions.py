"""Candidates, from a script and in Chromium, with real workers."""

import json
import os
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.e2e.browsing import PHONE
from tests.e2e.servers import wait_for

# It passes its trial, which is shorter than that, and then forfeits each match within a moment.
FRAGILE = """\
import json, sys
for line in sys.stdin:
    request = json.loads(line)
    assert request["decision"] < 250
    print(json.dumps({"move": request["legal"][0]}), flush=True)
"""
SOUND = FRAGILE.replace('    assert request["decision"] < 250\n', "")


@pytest.fixture
def crapette(site, tmp_path):
    """Runs the command with the site and a token in its environment, and no login."""

    def crapette(token, line, source=None, status=0):
        if source:
            (tmp_path / "ace.py").write_text(source)
        environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}
        environment |= {"CRAPETTE_URL": site.url, "CRAPETTE_TOKEN": token}
        command = [sys.executable, "-m", "bots.cli", *line.split()]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    return crapette


def test_a_script_uploads_candidates_with_a_limited_token_and_reads_the_status(site, crapette):
    with site.api("ada") as api:
        api.post("bots/", data={"name": "ace"}, files={"file": ("ace.py", FRAGILE)})
        api.post("ladders/crapette/entries/", json={"bot": "ace"})
        token = api.post("tokens/", json={"name": "ci", "uploads_to": "ace"}).json()["token"]
        wait_for(lambda: api.get("matches/?bot=ace&result=lost").json()["results"], "a loss")

        assert "--name ace" in crapette(token, "submit ace.py --name other", "1 / 0", status=2)
        assert "can't join" in crapette(token, "submit ace.py --ladder crapo", status=2)
        assert "ZeroDivisionError" in crapette(token, "submit ace.py", status=1)
        said = crapette(token, "submit ace.py --candidate --ladder crapette", SOUND)
        assert "Version 1 plays on. This one is a candidate" in said

        status = json.loads(crapette(token, "status ACE --json"))
        versions = [(each["status"], each["candidate"]) for each in status["versions"]]
        assert versions == [("ready", True), ("failed", False), ("ready", False)]
        assert (status["playing"], status["ratings"][0]["ladder"]) == (1, "crapette")
        loss = status["losses"][0]
        match = api.get(f"matches/{loss['match']}/").json()
        assert (match["url"], match["players"][loss["seat"]]["name"]) == (loss["url"], "ace")
        assert f"{site.url}/matches/" in crapette(token, "status ace/")
        assert "no bot called 'nobody'" in crapette(token, "status nobody", status=2)

        assert "takes over if" in crapette(token, "submit ace.py --promote-if-stronger")
        wait_for(lambda: api.get("bots/ace/").json()["playing"] == 3, "the promotion")
        assert api.get("comparisons/").json()["results"][0]["promoted"]


def test_a_bots_page_and_a_comparison_keep_the_focus_as_they_refresh(visit, site):
    bob = visit(viewport=PHONE)
    bob.sign_up("bob")
    page = bob.page
    with site.api("bob") as api:
        api.post("bots/", data={"name": "bee"}, files={"file": ("bee.py", SOUND)})
        wait_for(lambda: api.get("bots/bee/").json()["playing"], "the trial")
        # A trial and a comparison that no worker knows of, so that their pages never stop polling.
        bee = "SELECT id FROM accounts_player WHERE name = 'bee'"
        site.sql(f"UPDATE submissions_version SET status = 'checking' WHERE bot_id = ({bee})")
        [(comparison,)] = site.sql(
            "INSERT INTO comparisons_comparison (owner_id, a_id, b_id, variant, stored_tally,"
            " is_over, ending, promote, promoted, created_at)"
            " SELECT requested_by_id, id, 1, 'crapo', '{}', FALSE, '', FALSE, FALSE, created_at"
            f" FROM submissions_version WHERE bot_id = ({bee}) RETURNING id"
        )

        page.goto("/bots/bee/")
        page.get_by_role("button", name="Retire").focus()
        api.patch("bots/bee/", json={"description": "It buzzes."})
        expect(page.get_by_text("It buzzes.")).to_be_visible()
        expect(page.get_by_role("button", name="Retire")).to_be_focused()

    page.goto(f"/comparisons/{comparison}/")
    page.get_by_role("button", name="Stop").focus()
    tally = json.dumps({"wins": 3})
    site.sql(f"UPDATE comparisons_comparison SET stored_tally = '{tally}' WHERE id = {comparison}")
    expect(page.get_by_text("over 3 matches")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.get_by_text("This comparison was stopped.")).to_be_visible()
    bob.check_page()


def test_the_lobby_keeps_the_focus_and_so_does_a_page_that_reloads(visit, site):
    eve = visit()
    eve.sign_up("eve")
    page = eve.page
    with site.api("ada") as ada, site.api("eve") as own:
        ada.post("challenges/", json={"opponent": "eve"}).raise_for_status()
        page.goto("/play/")
        page.get_by_role("button", name="Decline").focus()
        ada.post("lobby/", json={}).raise_for_status()
        expect(page.get_by_role("button", name="Join")).to_be_visible()
        expect(page.get_by_role("button", name="Decline")).to_be_focused()

        sent = own.post("challenges/", json={"opponent": "ada"}).json()
        page.goto(sent["url"])
        page.get_by_role("link", name="Status").focus()
        with page.expect_event("load"):
            ada.post(f"challenges/{sent['code']}/decline/").raise_for_status()
        expect(page.get_by_role("link", name="Status")).to_be_focused()
