"""Runs pytest with these arguments, on a PostgreSQL that is started for it."""

import os
import subprocess
import sys
from pathlib import Path

from tests.e2e.servers import Postgres


def run_pytest(*arguments):
    with Postgres(["-c", "fsync=off"]) as postgres:
        environment = os.environ | {"TEST_DATABASE_URL": postgres.url}
        command = [sys.executable, "-m", "pytest", *arguments]
        return subprocess.call(command, env=environment, cwd=Path(__file__).parents[1])


if __name__ == "__main__":
    sys.exit(run_pytest(*sys.argv[1:]))
