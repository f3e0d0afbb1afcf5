"""How soon a person's move is confirmed, and how soon `house:greedy` begins its answer.

Run it with `python -m benchmarks.tables`. It starts a site of its own and plays
as the page does, over HTTP and the event stream. The second time, ladder matches run meanwhile.
"""

import json
import os
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import httpx

from tests.e2e import entrants
from tests.e2e.playing import sensible
from tests.e2e.servers import wait_for
from tests.e2e.site import Site

ANSWERS = 30
FORM = {
    "against": "bot",
    "bot": "house:greedy",
    "variant": "crapette",
    "mode": "casual",
    "target": "300",
}

State = dict[str, Any]


def post(client: httpx.Client, path: str, **fields: object) -> httpx.Response:
    return client.post(path, data=fields, headers={"X-CSRFToken": client.cookies["csrftoken"]})


def play(client: httpx.Client, table: str, events: Iterator[State]) -> dict[str, list[float]]:
    """The bot's answer counts from the sending of a turn's last move to a worker's first."""
    confirmed: list[float] = []
    answered: list[float] = []
    state = next(events)
    while len(answered) < ANSWERS and not state["result"]:
        if not state["choices"]:
            state = later_than(state, events)
            continue
        began, entry = time.perf_counter(), state["entry"]
        sent = post(client, f"{table}move/", move=sensible(state), entry=entry, since=entry)
        state = sent.json()["state"]
        confirmed.append(time.perf_counter() - began)
        if not state["choices"] and not state["result"]:
            state = later_than(state, events)
            answered.append(time.perf_counter() - began)
    return {"A move is confirmed": confirmed, "The bot begins its answer": answered}


def later_than(state: State, events: Iterator[State]) -> State:
    return next(event for event in events if event["revision"] > state["revision"])


def measure(match_workers: int) -> None:
    options = ("--workers", str(match_workers), "--live-workers", "1")
    with (
        tempfile.TemporaryDirectory() as folder,
        Site(Path(folder), options=options, ARENA_EAGER_MATCHES="1000000") as site,
        httpx.Client(base_url=site.url, timeout=120, trust_env=False) as client,
    ):
        ready = match_workers + 2  # with the live worker and the scheduler
        wait_for(lambda: site.count("workers_worker") == ready, "the workers")
        if match_workers:
            entrants.found_ladder(site, target=300)
            entrants.wait_for_matches(site, 2)
        client.get("/play/")
        table = post(client, "/play/", **FORM).headers["Location"]
        with client.stream("GET", f"{table}events/") as stream:
            lines = (line for line in stream.iter_lines() if line.startswith("data: "))
            timings = play(client, table, (json.loads(line[6:]) for line in lines))
    print(f"{match_workers} match workers, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    for what, seconds in timings.items():
        median, slow = statistics.median(seconds), statistics.quantiles(seconds, n=10)[-1]
        figures = f"best {min(seconds):.3f}, median {median:.3f}, 90th percentile {slow:.3f}"
        print(f"{what} (s): {figures}, of {len(seconds)}")


if __name__ == "__main__":
    measure(match_workers=0)
    measure(match_workers=2)
