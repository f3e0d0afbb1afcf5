"""A site's database as SQL, with nothing in it of the machine that made it."""

import re
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

JOB_TABLES = ["matches_match", "submissions_version", "play_errand"]


def forget_workers(database: Path) -> None:
    """A worker's name holds the host's."""
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        connection.execute("DELETE FROM workers_worker")
        for table in JOB_TABLES:
            connection.execute(f"UPDATE {table} SET worker = 'worker' WHERE worker <> ''")


def of_sqlite(database: Path) -> str:
    with closing(sqlite3.connect(database)) as connection:
        return "\n".join(connection.iterdump())


def of_postgresql(url: str) -> str:
    """Plain statements, without the lines that only `psql` or a recent server understands."""
    command = ["pg_dump", "--inserts", "--no-owner", "--no-privileges", url]
    dump = subprocess.check_output(command, encoding="utf-8")
    return re.sub(r"(?m)^(\\(un)?restrict |SET transaction_timeout |-- Dumped ).*\n", "", dump)


def check_anonymous(text: str, *folders: Path) -> None:
    for private in map(str, [socket.gethostname(), sys.base_prefix, Path.home(), *folders]):
        if re.search(rf"(?<!\w){re.escape(private)}(?!\w)", text):
            raise RuntimeError(f"The site mentions {private}, which mustn't be committed.")
