"""Runs pytest with these arguments, on a PostgreSQL that is started for it."""

import os
import subprocess
import sys

from tests.e2e.servers import Postgres

if __name__ == "__main__":
    with Postgres(["-c", "fsync=off"]) as postgres:
        environment = os.environ | {"TEST_DATABASE_URL": postgres.url}
        sys.exit(subprocess.call([sys.executable, "-m", "pytest", *sys.argv[1:]], env=environment))
