"""A whole site, started as an operator would start it."""

import os
import subprocess
import sys
from pathlib import Path

import httpx

from tests.e2e.servers import PATIENCE, Server, free_port, wait_for

MANAGE = Path(__file__).parents[2] / "manage.py"


class Site(Server):
    """`manage.py up` on a free port. It can be stopped and started again."""

    def __init__(self, folder, *, options=("--workers", "2", "--live-workers", "1"), **environment):
        self.folder, self.options, self.port = folder, options, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log_path = folder / "site.log"
        ours = ("ARENA_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.environment = inherited | {"ARENA_DATA": str(folder / "data")} | environment

    def start(self):
        command = [sys.executable, MANAGE, "up", "--port", str(self.port), *self.options]
        with self.log_path.open("a") as log:
            self.process = subprocess.Popen(command, env=self.environment, stdout=log, stderr=log)
        try:
            wait_for(self._is_healthy, "the site", ignoring=httpx.TransportError)
        except BaseException:
            self.stop()
            raise

    def manage(self, *arguments):
        """Run a command against this site's data, and return what it prints."""
        command = [sys.executable, MANAGE, *arguments]
        done = subprocess.run(command, env=self.environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def token(self, name):
        return self.manage("token", name, "--create").strip()

    def api(self, name=None):
        """A client of the API: a visitor, or the account `name`, which is made if need be."""
        headers = {"Authorization": f"Bearer {self.token(name)}"} if name else {}
        return httpx.Client(
            base_url=f"{self.url}/api/v1/", headers=headers, timeout=PATIENCE, trust_env=False
        )

    def page(self, path):
        return httpx.get(self.url + path, timeout=PATIENCE, trust_env=False)

    @property
    def log(self):
        return self.log_path.read_text()

    def _is_healthy(self):
        assert self.process.poll() is None, self.log
        return self.page("/healthz").is_success
