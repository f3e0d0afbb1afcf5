"""How long an author waits, from an upload to the first rated match, on a site that is idle."""

import os
import statistics
import tempfile
import time
from pathlib import Path

import httpx

from benchmarks.match import PLAIN_BOT
from tests.e2e.servers import wait_for
from tests.e2e.site import Site

UPLOADS = 5


def seconds_to_a_rating(api: httpx.Client, name: str) -> float:
    began = time.perf_counter()
    source = f"{PLAIN_BOT}# {name}\n"  # so that it isn't built already
    api.post("bots/", data={"name": name}, files={"file": ("bot.py", source)}).raise_for_status()
    api.post("ladders/russian-bank/entries/", json={"bot": name}).raise_for_status()
    history = f"ladders/russian-bank/entries/{name}/ratings/"
    wait_for(lambda: api.get(history).json()["results"], "a rating")
    seconds = time.perf_counter() - began
    api.patch(f"bots/{name}/", json={"state": "retired"})
    playing = f"matches/?bot={name}"
    wait_for(lambda: all(m["result"] for m in api.get(playing).json()["results"]), "quiet")
    return seconds


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder), options=()) as site:
        api = site.api("author")
        waits = [seconds_to_a_rating(api, f"bot-{number}") for number in range(UPLOADS)]
    print(
        f"From upload to first rated match: {waits[0]:.1f} s on a site that has just started, "
        f"then median {statistics.median(waits[1:]):.1f} s and at most {max(waits[1:]):.1f} s "
        f"(target: under 15), at load {os.getloadavg()[0]:.1f}"
    )


if __name__ == "__main__":
    main()
