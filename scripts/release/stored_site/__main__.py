"""Make a small site, and store it in a release's folder. See docs/compatibility.md."""

import argparse
import json
import lzma
import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import httpx

from scripts.release.stored_site import contents, dumps
from scripts.release.stored_site.answers import answer_to
from scripts.release.stored_site.visitor import Visitor, wait_for

CHECKOUT = Path(__file__).resolve().parents[3]
MANAGE = [sys.executable, str(CHECKOUT / "manage.py")]
SETTINGS = {
    "ARENA_SECRET_KEY": "known-to-all-so-that-the-stored-sessions-can-be-read-again",
    "ARENA_EAGER_MATCHES": "4",
    "ARENA_HOUSE_BOTS_LEFT_OUT": "expert",
}


class Site:
    def __init__(self, folder: Path) -> None:
        with socket.create_server(("127.0.0.1", 0)) as listener:
            self.port = listener.getsockname()[1]
        self.url, self.database = f"http://127.0.0.1:{self.port}", folder / "arena.sqlite3"
        self.environment = {"PATH": os.environ["PATH"], "ARENA_DATA": str(folder), **SETTINGS}

    def manage(self, *arguments: str, **settings: str) -> str:
        command = [*MANAGE, *arguments]
        return subprocess.check_output(command, env=self.environment | settings, text=True).strip()

    @contextmanager
    def running(self, *arguments: str) -> Iterator[None]:
        command = [*MANAGE, *arguments, "--port", str(self.port)]
        with subprocess.Popen(command, env=self.environment) as process:
            try:
                wait_for(self._answers, "the site")
                yield
            finally:
                process.terminate()

    def _answers(self) -> bool:
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/healthz", trust_env=False).is_success
        return False


def fill(site: Site) -> dict[str, Any]:
    """Returns what a test must know: the secrets, what is under way, and what the site answered."""
    with site.running("up", "--workers", "1", "--live-workers", "1"):
        people = {
            name: contents.sign_up(site.url, name, lambda name: site.manage("token", name))
            for name in [contents.TEACHER, *contents.STUDENTS]
        }
        teacher, student, _ = people.values()
        contents.hold_class(teacher, list(people.values())[1:])
        contents.compare_versions(student)
        tournament = contents.begin_tournament(teacher)
        table = contents.begin_game(student)
    with site.running("serve"):  # with no workers, so that nothing changes by itself
        bot_token = contents.add_remote_bot(student)
        student.post("challenges/", opponent=contents.TEACHER)
        bot, opponent = contents.BOTS.values()
        challenge = {"bot": bot, "opponent": opponent, "rated": True}
        queued = student.post(f"ladders/{contents.LADDER}/challenges/", **challenge)["id"]
        routes = contents.routes_to_remember(student, tournament, table)
        visitor = Visitor(site.url)
        return {
            "settings": SETTINGS,
            "password": contents.PASSWORD,
            "tokens": {name: person.token for name, person in people.items()},
            "sessions": {name: each.client.cookies["sessionid"] for name, each in people.items()},
            "bot_token": bot_token,
            "tournament": tournament,
            "table": table,
            "queued_match": queued,
            "answers": {route: answer_to(student, route) for route in routes},
            "visitor_forms": {
                path: visitor.form_fields(path) for path in contents.FORMS_OF_VISITORS
            },
            "teacher_forms": {
                path: teacher.form_fields(path) for path in contents.FORMS_OF_TEACHER
            },
            "stopped_at": datetime.now(UTC).isoformat(),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", type=Path, help="the folder to store it in")
    parser.add_argument("postgres_url", help="an empty PostgreSQL database, which is filled")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder))
        facts = fill(site)
        dumps.forget_workers(site.database)
        site.manage("restore", str(site.database), DATABASE_URL=arguments.postgres_url)
        files = {
            "site.json.xz": json.dumps(facts, indent=1),
            "sqlite.sql.xz": dumps.of_sqlite(site.database),
            "postgresql.sql.xz": dumps.of_postgresql(arguments.postgres_url),
        }
    dumps.check_anonymous("\n".join(files.values()), CHECKOUT, Path(folder))
    for name, text in files.items():
        (arguments.release / name).write_bytes(lzma.compress(text.encode()))


if __name__ == "__main__":
    main()
