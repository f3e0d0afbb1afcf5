from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import Error, connection

from bots.packages import RUNTIMES, Runtime
from bots.packages.toolchains import find_toolchain
from ladder.ops import migrating
from ladder.ops.vitals import Vitals
from ladder.workers import fitness, presence, queues


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "FAIL"]
    subject: str
    detail: str


class Command(BaseCommand):
    help = "Check the database, the broker, the disk, the sandbox and each runtime."
    requires_system_checks = []

    def handle(self, **_: Any) -> None:
        failures = []
        for verdict, subject, detail in _findings():
            self.stdout.write(f"{verdict:<5} {subject:<11} {' '.join(detail.split())}")
            failures += [subject] * (verdict == "FAIL")
        if failures:
            raise CommandError(f"Not in order: {', '.join(failures)}.")


def _findings() -> Iterator[Finding]:
    yield (database := _database())
    yield _broker()
    yield _disk()
    yield _sandbox()
    yield from map(_runtime, RUNTIMES.values())
    if database.verdict == "ok":
        yield from (Finding("note", "site", concern) for concern in Vitals().concerns)


def _database() -> Finding:
    try:
        migrating.knock()
        is_up_to_date = migrating.is_up_to_date()
    except Error as error:
        return Finding("FAIL", "database", f"{error}. Check DATABASE_URL, and that it is up.")
    version = ".".join(map(str, connection.get_database_version()))
    name = f"{connection.display_name} {version}"
    if not is_up_to_date:
        return Finding("note", "database", f"{name} needs migrating: run `prepare` or `up`.")
    return Finding("ok", "database", name)


def _broker() -> Finding:
    try:
        queues.length(queues.CHORES)
    except queues.BROKER_ERRORS as error:
        return Finding("FAIL", "broker", f"{error} Check REDIS_URL, and that it is up.")
    if settings.REDIS_URL:
        return Finding("ok", "broker", "Redis")
    return Finding("ok", "broker", "a folder, for workers on this machine only")


def _disk() -> Finding:
    fault = fitness.disk_fault()
    return Finding("FAIL" if fault else "ok", "disk", fault or str(settings.ARENA_DATA))


def _sandbox() -> Finding:
    if not settings.ARENA_SANDBOX:
        return Finding("note", "sandbox", "ARENA_SANDBOX is off: uploads run unconfined.")
    problem = presence.problem()
    return Finding("FAIL" if problem else "ok", "sandbox", problem or "Landlock and seccomp")


def _runtime(runtime: Runtime) -> Finding:
    toolchain = find_toolchain(runtime)
    if toolchain is None:
        return Finding("note", runtime.title, f"not offered: install {runtime.tool} to offer it.")
    fault = fitness.language_fault(runtime.slug)
    return Finding("FAIL" if fault else "ok", runtime.title, fault or toolchain.version())
