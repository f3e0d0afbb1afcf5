"""Filling a running site with a ladder of quick bots, through its API."""

from tests.e2e.servers import wait_for

SLUG = "quick"
FIRST_LEGAL = """\
import json, sys
for line in sys.stdin:
    print(json.dumps({"move": json.loads(line)["legal"][0]}), flush=True)
"""


def succeed(response):
    assert response.is_success, response.text
    return response.json() if response.content else None


def pause_ladders(site):
    site.sql("UPDATE seasons_ladder SET paused = TRUE")


def found_ladder(site, *, owners=2, bots_each=1, target=30):
    """Pause the default ladders and open one with no house bots. Returns its owner's client."""
    pause_ladders(site)
    clients = [site.api(f"owner-{number}") for number in range(owners)]
    terms = {"variant": "crapette", "target": target, "has_house_bots": False}
    succeed(clients[0].post("ladders/", json={"name": SLUG, **terms}))
    for owner, api in enumerate(clients):
        for number in range(bots_each):
            name = f"bot-{owner}-{number}"
            succeed(api.post("bots/", data={"name": name}, files={"file": ("bot.py", FIRST_LEGAL)}))
            succeed(api.post(f"ladders/{SLUG}/entries/", json={"bot": name}))
    return clients[0]


def wait_for_trials(site):
    wait_for(lambda: not site.count("submissions_version WHERE status <> 'ready'"), "the trials")


def rated(site):
    return site.count("ratings_ledgerrow") // 2


def wait_for_matches(site, more):
    """Wait until so many more are rated. It fails only if they stop coming."""
    goal = rated(site) + more
    while (done := rated(site)) < goal:
        wait_for(lambda: rated(site) > done, "another rated match")


def wait_for_first_match(site):
    """With no entrants, a new site plays only this one, between two house bots."""
    wait_for(lambda: site.count("matches_match WHERE reason = 'target'"), "the site's first match")


def wait_until_idle(site):
    busy = "matches_match WHERE finished_at IS NULL OR needs_settling"
    wait_for(lambda: not site.count(busy), "every match to end and be settled")
