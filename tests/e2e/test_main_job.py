"""From an upload to a rating, through real workers, on both kinds of storage."""

import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.e2e.servers import Postgres, Redis, wait_for
from tests.e2e.site import Site

TEN_LINES = """\
import json
import sys

for line in sys.stdin:
    legal = json.loads(line)["legal"]
    to_foundation = [move for move in legal if move.endswith("-F")]
    move = (to_foundation or legal)[0]
    print("thinking about", len(legal), "moves", file=sys.stderr)
    answer = json.dumps({"move": move})
    print(answer, flush=True)
"""


@pytest.fixture(params=["embedded", "postgres-and-redis"])
def site(request, tmp_path):
    with ExitStack() as stack:
        storage = {}
        if request.param != "embedded":
            storage["DATABASE_URL"] = stack.enter_context(Postgres()).url
            storage["REDIS_URL"] = stack.enter_context(Redis()).url
        yield stack.enter_context(Site(tmp_path, ARENA_HOUSE_BOTS_LEFT_OUT="", **storage))


def test_a_bot_is_uploaded_played_and_rated(site, tmp_path):
    api = site.api("ada")
    upload = api.post("bots/", data={"name": "first"}, files={"file": ("first.py", TEN_LINES)})
    assert upload.status_code == 201, upload.text
    assert api.post("ladders/crapette/entries/", json={"bot": "first"}).status_code == 201

    def ledger():
        rows = api.get("ladders/crapette/ratings/?limit=1000").json()["results"]
        return [row for row in rows if row["name"] == "first"]

    row = wait_for(ledger, "the first rated match")[0]
    assert (row["kind"], row["before"], row["uncertainty"]) == ("match", 1500, 400)
    assert api.get("bots/first/").json()["status"] == "ready"

    replay = api.get(f"matches/{row['match']}/replay/")
    result = replay.json()["result"]
    assert result["reason"] == "target"
    assert max(result["scores"]) >= 300
    (tmp_path / "replay.json").write_bytes(replay.content)
    crapette = Path(sys.executable).with_name("crapette")
    subprocess.run([crapette, "verify", tmp_path / "replay.json"], check=True)

    assert api.patch("bots/first/", json={"state": "paused"}).is_success

    def ratings_agree():
        standings = api.get("ladders/crapette/standings/").json()["results"]
        [rating] = [line["rating"] for line in standings if line["name"] == "first"]
        on_page = f"<strong>{rating:.0f}</strong>" in site.page("/ladders/crapette/").text
        return on_page and rating == ledger()[-1]["after"] != 1500

    wait_for(ratings_agree, "the ledger, the standings and the page to agree")
    finished = api.get("matches/?bot=first&status=finished").json()["results"]
    assert row["match"] in [match["id"] for match in finished]
    assert "agree with the matches" in site.manage("audit", "crapette")
    assert "Traceback" not in site.log
