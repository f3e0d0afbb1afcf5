"""Putting a release's stored site into a database, as that release left it."""

import json
import lzma
import re
import sqlite3
from collections import Counter
from contextlib import closing
from datetime import UTC, datetime, timedelta

import psycopg

STOPPED_FOR = timedelta(hours=1)
QUOTED_TIME = re.compile(r"(?<=')\d{4}-\d\d-\d\d \d\d:\d\d:\d\d(\.\d+)?([+-]\d\d(:\d\d)?)?(?=')")


def facts_of(release):
    return json.loads(_read(release / "site.json.xz"))


def load(release, site):
    """Every time is moved up, so that no season or session has ended however old the release."""
    shift = (
        datetime.now(UTC) - STOPPED_FOR - datetime.fromisoformat(facts_of(release)["stopped_at"])
    )
    url = site.environment.get("DATABASE_URL")
    dump = _read(release / ("postgresql.sql.xz" if url else "sqlite.sql.xz"))
    dump = QUOTED_TIME.sub(lambda time: str(datetime.fromisoformat(time[0]) + shift), dump)
    if url:
        with psycopg.connect(url) as database:
            database.execute(dump)
    else:
        (site.folder / "data").mkdir(mode=0o700)
        with closing(sqlite3.connect(site.folder / "data" / "arena.sqlite3")) as database:
            database.executescript(dump)


def columns_of(site):
    """The names of each table's columns."""
    if site.environment.get("DATABASE_URL"):
        query = """SELECT table_name, column_name FROM information_schema.columns
                   WHERE table_schema = 'public'"""
    else:
        query = """SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c
                   WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%'"""
    columns = {}
    for table, column in site.sql(query):
        columns.setdefault(table, []).append(column)
    return columns


def rows_of(site, columns):
    """Every row, with its table's name."""
    rows = Counter()
    for table, names in columns.items():
        listed = ", ".join(f'{table}."{name}"' for name in names)
        rows.update(f"{table} {row!r}" for row in site.sql(f"SELECT {listed} FROM {table}"))
    return rows


def _read(path):
    return lzma.decompress(path.read_bytes()).decode()
