"""The site's settings for tests in this process, clear of any real site's data."""

import atexit
import os
import shutil
import tempfile

os.environ["ARENA_DATA"] = tempfile.mkdtemp(prefix="arena-tests-")
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["REDIS_URL"] = os.environ["ARENA_URL"] = ""
os.environ["ARENA_LOG_LEVEL"] = "warning"
atexit.register(shutil.rmtree, os.environ["ARENA_DATA"], ignore_errors=True)

from ladder.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Its thread would outlive each test's database.
MIDDLEWARE = [name for name in MIDDLEWARE if "heartbeat" not in name]  # noqa: F405
WHITENOISE_AUTOREFRESH = True  # or each new test client lists all the static files
