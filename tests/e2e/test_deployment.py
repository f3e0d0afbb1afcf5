"""docker-compose.yml is valid and safe, and its own commands make a site that works.

No container is started: each service's command runs as a process on this machine.
"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from bots.limits import Limits
from bots.packages.workshop import BUILD_ALLOWANCE
from tests.e2e import entrants
from tests.e2e.cluster import Cluster
from tests.e2e.servers import PATIENCE, Postgres, Redis, wait_for
from tests.programs import require

ROOT = Path(__file__).parents[2]
PLUGIN_FOLDERS = ["/usr/libexec/docker/cli-plugins", "/usr/local/lib/docker/cli-plugins"]
PASSWORDS = {"POSTGRES_PASSWORD": "first-secret", "REDIS_PASSWORD": "second-secret"}
OURS = ["migrate", "web", "scheduler", "worker", "live-worker"]


def compose_config(folder, variables):
    compose = require("docker-compose", install="Compose", path=os.pathsep.join(PLUGIN_FOLDERS))
    shutil.copy(ROOT / "docker-compose.yml", folder)
    (folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in variables.items()))
    command = [compose, "config", "--format", "json"]
    return subprocess.run(command, cwd=folder, env={}, capture_output=True, text=True)


@pytest.fixture
def services(tmp_path):
    done = compose_config(tmp_path, PASSWORDS | {"ARENA_EAGER_MATCHES": "3"})
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout.replace("$$", "$"))["services"]


@pytest.mark.parametrize("missing", PASSWORDS)
def test_there_is_no_default_password(tmp_path, missing):
    done = compose_config(tmp_path, PASSWORDS | {missing: ""})
    assert done.returncode != 0
    assert missing in done.stderr


def test_no_service_of_ours_has_any_privilege(services):
    assert set(services) == {*OURS, "postgres", "redis"}
    for service in map(services.get, OURS):
        assert (service["user"], service["cap_drop"]) == ("arena", ["ALL"])
        assert not {"cap_add", "privileged", "pid", "container_name"} & set(service)
        assert all(volume["type"] == "volume" for volume in service.get("volumes", []))
    [port] = [port for service in services.values() for port in service.get("ports", [])]
    assert port["host_ip"] == "127.0.0.1"


def test_workers_are_capped_with_room_for_two_bots_at_the_ceiling(services, settings):
    bot = Limits(memory_mb=settings.ARENA_CEILINGS["memory_mb"]).allowance
    for worker in (services["worker"], services["live-worker"]):
        assert int(worker["mem_limit"]) > 2 * bot.data_bytes
        assert worker["pids_limit"] > 2 * bot.threads + BUILD_ALLOWANCE.threads


def test_the_databases_health_check_names_a_user_that_exists(services):
    words = services["postgres"]["healthcheck"]["test"]
    user = services["postgres"]["environment"]["POSTGRES_USER"]
    assert words[words.index("--username") + 1] == user


class Composed(Cluster):
    """The services on loopback. Each has its own data folder, as a container would."""

    program = ()

    def __init__(self, folder, services):
        self.services = services
        redis = Redis(services["redis"]["command"][1:], PASSWORDS["REDIS_PASSWORD"])
        super().__init__(folder, Postgres(services["postgres"]["command"][1:]), redis)
        folders = [Path(sys.executable).parent, self.postgres.bin, self.environment["PATH"]]
        self.environment |= {"PATH": os.pathsep.join(map(str, folders)), "no_proxy": "*"}

    def start_service(self, name):
        return self.spawn(*self._here(self.services[name]["command"]), **self._variables(name))

    def is_healthy(self, name):
        kind, *words = self._here(self.services[name]["healthcheck"]["test"])
        command = ["sh", "-c", *words] if kind == "CMD-SHELL" else words
        return super().run(*command, **self._variables(name)).returncode == 0

    def run(self, *arguments):
        return super().run("crapette-site", *arguments, **self._variables("web"))

    def sql(self, statement):
        self.environment["DATABASE_URL"] = self._variables("web")["DATABASE_URL"]
        return super().sql(statement)

    def _variables(self, name):
        given = self.services[name]["environment"]
        data = {"ARENA_DATA": str(self.folder / name), "ARENA_LOG_FORMAT": "json"}
        return dict(zip(given, self._here(given.values()), strict=True)) | data

    def _here(self, words):
        """Containers' addresses and ports, as they are on this machine."""
        addresses = {
            "@postgres:": "@127.0.0.1:",
            "@redis:": "@127.0.0.1:",
            "0.0.0.0": "127.0.0.1",
            "5432": str(self.postgres.port),
            "6379": str(self.redis.port),
            "8000": str(self.port),
        }
        return [re.sub("|".join(addresses), lambda old: addresses[old[0]], word) for word in words]


def test_the_services_commands_make_a_site_that_plays_and_drains(tmp_path, services):
    with Composed(tmp_path, services) as site:
        site.postgres.new_database(services["postgres"]["environment"]["POSTGRES_USER"])
        assert site.is_healthy("postgres")
        assert site.is_healthy("redis")
        twice_at_once = [site.start_service("migrate") for _ in range(2)]
        assert [process.wait(PATIENCE) for process in twice_at_once] == [0, 0], site.log
        entrants.pause_ladders(site)

        assert not site.is_healthy("web")
        assert not site.is_healthy("worker")
        running = {name: site.start_service(name) for name in OURS[1:]}
        for name in running:
            wait_for(partial(site.is_healthy, name), name)
        assert "Everything is running." in site.page("/status/").text

        entrants.found_ladder(site)
        entrants.wait_for_matches(site, 2)
        for process in running.values():
            process.terminate()
        for process in running.values():
            assert process.wait(PATIENCE) in (0, -signal.SIGTERM)
        assert not site.count("matches_match WHERE status = 'running'")
        assert not site.count("workers_worker")

    lines = [json.loads(line) for line in site.log.splitlines() if line.startswith("{")]
    first = next(line for line in lines if line["message"].startswith("Match 1, "))
    assert (first["match_id"], first["task"], first["level"]) == (1, "play_match", "info")
    assert "Traceback" not in site.log
