"""Checking that the database is migrated, and migrating it in one process at a time."""

import fcntl
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from django.apps import apps
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, OperationalError, connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from ladder.health import storage
from ladder.workers import database

ADVISORY_LOCK = int.from_bytes(b"crapette")

logger = logging.getLogger(__name__)


class Unreachable(CommandError):
    """The database is down, or refuses this process."""


@contextmanager
def schema_lock() -> Iterator[None]:
    """Wait for any other process that is in such a block, on this machine or another."""
    with _reachable_database():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
                try:
                    yield
                finally:
                    cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])
        else:
            with (settings.ARENA_DATA / "prepare.lock").open("w") as file:
                fcntl.flock(file, fcntl.LOCK_EX)
                yield


def check_connection() -> None:
    """Connect without the pool, which would keep trying and then not say what was wrong."""
    driver = psycopg if connection.vendor == "postgresql" else sqlite3
    with connection.wrap_database_errors:
        driver.connect(**connection.get_connection_params()).close()


def is_up_to_date() -> bool:
    executor = MigrationExecutor(connection)
    _refuse_later_release(executor.loader)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def migrate(alias: str = DEFAULT_DB_ALIAS, verbosity: int = 0) -> None:
    _refuse_later_release(MigrationLoader(connections[alias]))
    call_command(
        "migrate", database=alias, verbosity=verbosity, interactive=False, skip_checks=True
    )


def check_prepared() -> None:
    with _reachable_database():
        if not is_up_to_date():
            raise CommandError(why_unprepared())


def check_prepared_unless_down() -> None:
    """For a long-running process, which logs an outage and waits for it to end."""
    storage.check_writable()
    try:
        check_prepared()
    except Unreachable as error:
        logger.error("%s", error)
    finally:
        database.release_connection()


def why_unprepared() -> str:
    if MigrationRecorder(connection).has_table():
        return "The database is of an earlier release. Stop the site, and run `prepare` or `up`."
    place = "at DATABASE_URL" if settings.DATABASE_URL else f"in {settings.ARENA_DATA}"
    return (
        f"There is no site {place}. Start one with `prepare` or `up`, "
        "or set ARENA_DATA or DATABASE_URL to where yours is."
    )


def why_unusable(error: Exception) -> str:
    """SQLite's own error doesn't say whether the disk is full or read-only."""
    if connection.vendor == "sqlite" and (fault := storage.fault()):
        return fault
    return f"Can't use the database: {error}. Check DATABASE_URL."


def _refuse_later_release(loader: MigrationLoader) -> None:
    ours = {app.label for app in apps.get_app_configs() if app.name.startswith("ladder.")}
    unknown = set(loader.applied_migrations) - set(loader.disk_migrations)
    if later := sorted(f"{app}.{name}" for app, name in unknown if app in ours):
        raise CommandError(f"A later release wrote this data ({later[0]}). Install that one here.")


@contextmanager
def _reachable_database() -> Iterator[None]:
    try:
        check_connection()
        yield
    except OperationalError as error:
        raise Unreachable(why_unusable(error)) from None
