"""The queues' names, and putting a task on one. A worker listens only to what it can run."""

from collections.abc import Collection
from itertools import combinations

from django.db import transaction

from ladder.celery import app

HOUSE = "house"  # stands for a language: house bots are ours, so they need no sandbox
CHORES = "chores"  # the scheduler's short, regular tasks
BACKGROUND = "background"  # slow tasks that any match worker can do
LIVE = "live"  # quick tasks that someone at a table is waiting for


def for_trial(runtime: str) -> str:
    return f"trial-{runtime}"


def for_match(*runtimes: str) -> str:
    return "match-" + ("-".join(sorted(set(runtimes) - {HOUSE})) or HOUSE)


def for_turn(runtime: str) -> str:
    return f"live-{runtime}"


def of_match_worker(languages: Collection[str]) -> list[str]:
    runtimes = [HOUSE, *languages]
    return [
        *(for_trial(language) for language in languages),
        for_match(HOUSE),
        *(for_match(*pair) for pair in combinations(runtimes, 2)),
        BACKGROUND,
    ]


def of_live_worker(languages: Collection[str]) -> list[str]:
    return [LIVE, *(for_turn(runtime) for runtime in [HOUSE, *languages])]


def send(task: str, *args: int | str, queue: str) -> None:
    """Queue a task once the transaction commits. If the broker is down, that is only logged."""
    transaction.on_commit(lambda: app.send_task(task, args, queue=queue), robust=True)
