"""PostgreSQL and Redis servers of the tests' own, on loopback."""

import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import psycopg
import redis

from tests.programs import require

PATIENCE = 120  # seconds: the machine may be busy, and a wait that ends well costs nothing


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, what, *, ignoring=(), seconds=PATIENCE):
    """Return the condition's first true value."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        try:
            if value := condition():
                return value
        except ignoring:
            pass
        time.sleep(0.1)
    raise AssertionError(f"Waited {seconds} s for {what}.")


class Server:
    stop_signal = signal.SIGTERM

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait(PATIENCE)


class Redis(Server):
    def __init__(self, options=("--save", ""), password=""):
        self.program = require("redis-server", install="Redis")
        self.options, self.port = options, free_port()
        self.url = f"redis://:{password}@127.0.0.1:{self.port}/0"

    def start(self):
        options = [*self.options, "--bind", "127.0.0.1", "--port", str(self.port)]
        self.process = subprocess.Popen([self.program, *options], stdout=subprocess.DEVNULL)
        with redis.Redis.from_url(self.url) as client:
            wait_for(client.ping, "Redis", ignoring=redis.ConnectionError)


class Postgres(Server):
    stop_signal = signal.SIGINT  # a fast shutdown, which doesn't wait for clients

    def __init__(self, options=()):
        self.options = options
        debian = os.pathsep.join(map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"))))
        self.bin = Path(require("initdb", install="PostgreSQL", path=debian)).resolve().parent
        self.port = free_port()
        self.url = f"postgres://arena@127.0.0.1:{self.port}/postgres"
        self.folder = Path(tempfile.mkdtemp(prefix="arena-postgres-"))
        self.identity = {"cwd": self.folder}
        if os.geteuid() == 0:  # PostgreSQL won't run as root
            nobody = pwd.getpwnam("nobody")
            self.identity |= {"user": nobody.pw_uid, "group": nobody.pw_gid}
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
        options = ["--username=arena", "--auth=trust", "--encoding=UTF8", "--no-locale", "-N"]
        command = [self.bin / "initdb", "-D", self.folder / "data", *options]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, **self.identity)

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = [*self.options, "-h", "127.0.0.1", "-p", str(self.port), "-k", self.folder]
        command = [self.bin / "postgres", "-D", self.folder / "data", *options]
        self.process = subprocess.Popen(command, stderr=subprocess.DEVNULL, **self.identity)
        wait_for(self._answers, "PostgreSQL", ignoring=psycopg.OperationalError)

    def crash(self):
        """Stop with no checkpoint, so that the next start recovers from the log."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait(PATIENCE)

    def new_database(self, name):
        with psycopg.connect(self.url, autocommit=True) as database:
            database.execute(f"CREATE DATABASE {name}")
        return self.url.removesuffix("postgres") + name

    def _answers(self):
        with psycopg.connect(self.url):
            return True
