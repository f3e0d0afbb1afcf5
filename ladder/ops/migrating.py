"""Bringing the database's tables up to date, in one process at a time."""

import fcntl
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from django.conf import settings
from django.core.management import CommandError
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

ADVISORY_LOCK = int.from_bytes(b"crapette")


@contextmanager
def alone() -> Iterator[None]:
    """Wait for any other process that is in such a block, on this machine or another."""
    lock = _advisory_lock if connection.vendor == "postgresql" else _file_lock
    try:
        knock()
        with lock():
            yield
    except OperationalError as error:
        raise CommandError(f"Can't use the database: {error}. Check DATABASE_URL.") from None


def knock() -> None:
    """Connect without the pool, which would keep trying and then not say what was wrong."""
    driver = psycopg if connection.vendor == "postgresql" else sqlite3
    with connection.wrap_database_errors:
        driver.connect(**connection.get_connection_params()).close()


def is_up_to_date() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


@contextmanager
def _advisory_lock() -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])


@contextmanager
def _file_lock() -> Iterator[None]:
    with (settings.ARENA_DATA / "prepare.lock").open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        yield
