from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import Error, connection

from bots.packages import EXECUTABLES, RUNTIMES, Runtime
from bots.packages.toolchains import find_toolchain
from ladder.config import data_folder
from ladder.health import storage
from ladder.health.alerts import find_alerts
from ladder.health.status import SiteStatus
from ladder.ops import checks
from ladder.processes import schema
from ladder.workers import registration, self_check


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "FAIL"]
    subject: str
    detail: str


class Command(BaseCommand):
    help = "Check the settings, the database, the broker, this machine, and the running site."
    requires_system_checks = []

    def handle(self, **_: Any) -> None:
        failures = []
        for verdict, subject, detail in _findings():
            self.stdout.write(f"{verdict:<5} {subject:<11} {' '.join(detail.split())}")
            failures += [subject] * (verdict == "FAIL")
        if failures:
            raise CommandError(f"Not in order: {', '.join(failures)}.")


def _findings() -> Iterator[Finding]:
    site_status = SiteStatus()
    yield from (Finding("note", "settings", text) for text in checks.settings_warnings())
    yield (database := _database())
    yield _broker(site_status)
    yield _disk()
    yield _sandbox()
    yield from map(_runtime, RUNTIMES.values())
    yield from map(_runtime, filter(find_toolchain, EXECUTABLES.values()))
    if database.verdict == "ok":
        yield from site_findings(site_status)


def _database() -> Finding:
    try:
        schema.check_connection()
        is_up_to_date = schema.is_up_to_date()
    except Error as error:
        return Finding("FAIL", "database", schema.why_unusable(error))
    except CommandError as error:
        return Finding("FAIL", "database", str(error))
    if not is_up_to_date:
        return Finding("note", "database", schema.why_unprepared())
    version = ".".join(map(str, connection.get_database_version()))
    return Finding("ok", "database", f"{connection.display_name} {version}")


def _broker(site_status: SiteStatus) -> Finding:
    if error := site_status.broker_error:
        advice = "REDIS_URL, and that it is up" if settings.REDIS_URL else "ARENA_DATA"
        return Finding("FAIL", "broker", f"{error.rstrip('.')}. Check {advice}.")
    if settings.REDIS_URL:
        return Finding("ok", "broker", "Redis")
    return Finding("ok", "broker", "a folder, for workers on this machine only")


def site_findings(site_status: SiteStatus) -> Iterator[Finding]:
    """Only notes, since the exit status is about this machine."""
    alerts = find_alerts(site_status)
    yield from (Finding("note", "site", str(alert)) for alert in alerts)
    if not alerts:
        yield Finding("ok", "site", "Everything is running.")
    for backlog in site_status.backlogs:
        if backlog.waiting:
            jobs = f"{backlog.waiting} waiting, the oldest for {backlog.longest_wait:.0f} s"
            workers = f"Workers that listen to it: {len(backlog.listeners)}."
            yield Finding("note", "queue", f"{backlog.queue}: {jobs}. {workers}")


def _disk() -> Finding:
    self_check.tidy_cache()  # as a worker does, since that may free enough space
    fault = (
        storage.fault()
        or data_folder.why_read_only(self_check.build_folder())
        or self_check.disk_fault()
    )
    return Finding("FAIL" if fault else "ok", "disk", fault or str(settings.ARENA_DATA))


def _sandbox() -> Finding:
    if not settings.ARENA_SANDBOX:
        return Finding("note", "sandbox", "ARENA_SANDBOX is off: uploads run unconfined.")
    problem = registration.sandbox_problem()
    return Finding("FAIL" if problem else "ok", "sandbox", problem or "Landlock and seccomp")


def _runtime(runtime: Runtime) -> Finding:
    toolchain = find_toolchain(runtime)
    if toolchain is None:
        return Finding("note", runtime.title, f"not offered: install {runtime.tool} to offer it.")
    fault = self_check.language_fault(runtime.slug)
    return Finding("FAIL" if fault else "ok", runtime.title, fault or toolchain.version())
