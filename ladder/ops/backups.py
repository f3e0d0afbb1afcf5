"""Backing up an embedded site, and restoring such a backup into either kind of database."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.models import Model

from ladder.accounts.models import Account
from ladder.ops import migrating

BACKUP = "backup"  # the alias of the database that is being restored from
BATCH = 200  # rows, some of which are uploads of megabytes


def back_up(path: Path) -> None:
    """Write the database as it is at one moment, without holding up the site."""
    if connection.vendor != "sqlite":
        raise CommandError('Back up PostgreSQL with: pg_dump -Fc -f FILE "$DATABASE_URL"')
    source = Path(connection.settings_dict["NAME"])
    if Account._meta.db_table not in connection.introspection.table_names():
        raise CommandError(migrating.why_unprepared())
    try:
        path.touch(mode=0o600, exist_ok=False)  # it holds private source and password digests
    except OSError as error:
        raise CommandError(f"Can't write {path}: {error.strerror}. Name a new file.") from None
    try:
        _snapshot(source, path)
    except BaseException:
        path.unlink()
        raise


def restore(path: Path, *, replace: bool) -> int:
    """Make the database a copy of the backup, wholly or not at all. Returns the number of rows."""
    _check_is_a_site(path)
    migrating.migrate()
    if Account.objects.exists() and not replace:
        raise CommandError("This site has accounts already. Add --replace to lose all it holds.")
    models = [m for m in apps.get_models(include_auto_created=True) if not m._meta.proxy]
    tables = [model._meta.db_table for model in models]
    with _opened(path), transaction.atomic(), connection.cursor() as cursor:
        for statement in connection.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        rows = sum(map(_copy_table, models))
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        cursor.execute("ANALYZE")
    return rows


@contextmanager
def _opened(path: Path) -> Iterator[None]:
    """Connect to a copy of the backup, migrated in case an older release wrote it."""
    with tempfile.TemporaryDirectory(dir=settings.ARENA_DATA) as folder:
        copy = Path(folder) / "backup.sqlite3"
        _snapshot(path, copy)
        database = {"ENGINE": "django.db.backends.sqlite3", "NAME": copy}
        configured = connections.configure_settings({"default": database})
        connections.settings[BACKUP] = configured["default"]
        try:
            migrating.migrate(BACKUP)
            yield
        finally:
            connections[BACKUP].close()
            del connections.settings[BACKUP]


def _copy_table(model: type[Model]) -> int:
    """Plain inserts, since saving a model would stamp it with today's date."""
    fields = model._meta.local_concrete_fields
    target = connections["default"]
    table, *columns = map(
        target.ops.quote_name, [model._meta.db_table, *(f.column for f in fields)]
    )
    insert = (
        f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join(['%s'] * len(fields))})"
    )
    stored = model._base_manager.using(BACKUP).order_by().values_list(*(f.attname for f in fields))
    rows = (
        [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
        for row in stored.iterator(BATCH)
    )
    with target.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(insert, batch)
    return stored.count()


def _snapshot(source: Path, target: Path) -> None:
    with _reading(source) as database:
        database.execute("VACUUM INTO ?", [str(target)])


def _check_is_a_site(path: Path) -> None:
    with _reading(path) as database:
        database.execute(f"SELECT 1 FROM {Account._meta.db_table} LIMIT 1")


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as database:
            yield database
    except sqlite3.Error as error:
        raise CommandError(f"Can't copy {path} as an embedded site's database: {error}.") from None
