"""Writing an embedded site's database to one file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.core.management import CommandError
from django.db import connection

from ladder.accounts.models import Account
from ladder.processes import schema


def back_up(path: Path) -> None:
    """Write the database as it is at one moment, without holding up the site."""
    if connection.vendor != "sqlite":
        raise CommandError('Back up PostgreSQL with: pg_dump -Fc -f FILE "$DATABASE_URL"')
    source = Path(connection.settings_dict["NAME"])
    if Account._meta.db_table not in connection.introspection.table_names():
        raise CommandError(schema.why_unprepared())
    try:
        path.touch(mode=0o600, exist_ok=False)  # it holds private source and password digests
    except OSError as error:
        raise CommandError(f"Can't write {path}: {error.strerror}. Name a new file.") from None
    try:
        copy_database(source, path)
    except BaseException:
        path.unlink()
        raise


def copy_database(source: Path, target: Path) -> None:
    with open_read_only(source) as database:
        database.execute("VACUUM INTO ?", [str(target)])


@contextmanager
def open_read_only(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as database:
            yield database
    except sqlite3.Error as error:
        raise CommandError(f"Can't copy {path} as an embedded site's database: {error}.") from None
