"""Filling either kind of database from a backup."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.models import Model

from ladder.accounts.models import Account
from ladder.backups.backup import copy_database, open_read_only
from ladder.processes import schema

BACKUP = "backup"  # the alias of the database that is being restored from
BATCH = 200  # rows, some of which are uploads of megabytes


def restore(path: Path, *, replace: bool) -> int:
    """Make the database a copy of the backup, wholly or not at all. Returns the number of rows."""
    with open_read_only(path) as backup:  # fails unless the file is a site's database
        backup.execute(f"SELECT 1 FROM {Account._meta.db_table} LIMIT 1")
    schema.migrate()
    if Account.objects.exists() and not replace:
        raise CommandError("This site has accounts already. Add --replace to lose all it holds.")
    models = [m for m in apps.get_models(include_auto_created=True) if not m._meta.proxy]
    db_tables = [model._meta.db_table for model in models]
    with _connect_to_backup(path), transaction.atomic(), connection.cursor() as cursor:
        for statement in connection.ops.sql_flush(no_style(), db_tables):
            cursor.execute(statement)
        rows = sum(map(_copy_table, models))
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        cursor.execute("ANALYZE")
    return rows


@contextmanager
def _connect_to_backup(path: Path) -> Iterator[None]:
    """Connect to a copy of the backup, migrated in case an older release wrote it."""
    with tempfile.TemporaryDirectory(dir=settings.ARENA_DATA) as folder:
        copy = Path(folder) / "backup.sqlite3"
        copy_database(path, copy)
        database = {"ENGINE": "django.db.backends.sqlite3", "NAME": copy}
        configured = connections.configure_settings({"default": database})
        connections.settings[BACKUP] = configured["default"]
        try:
            schema.migrate(BACKUP)
            yield
        finally:
            connections[BACKUP].close()
            del connections.settings[BACKUP]


def _copy_table(model: type[Model]) -> int:
    """Plain inserts, since saving a model would stamp it with today's date."""
    fields = model._meta.local_concrete_fields
    target = connections["default"]
    quote = target.ops.quote_name
    columns, values = ", ".join(quote(f.column) for f in fields), ", ".join("%s" for _ in fields)
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({values})"
    stored = model._base_manager.using(BACKUP).order_by().values_list(*(f.attname for f in fields))
    rows = (
        [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
        for row in stored.iterator(BATCH)
    )
    with target.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(insert, batch)
    return stored.count()
