"""Print this checkout's public surface as JSON: `python -m scripts.release.surface`."""

import json
import os
import tempfile
from pathlib import Path
from unittest.mock import patch

import django
from django.core.management import call_command

from scripts.release.surface import commands, http, python, site
from scripts.release.surface.comparison import Surface


def collect(data_folder: str) -> Surface:
    os.environ.update(
        DJANGO_SETTINGS_MODULE="ladder.settings",
        ARENA_DATA=data_folder,
        ARENA_URL="",
        ARENA_METRICS_TOKEN="",
        DATABASE_URL="",
        REDIS_URL="",
        CRAPETTE_ENGINE="pure",  # compiled functions have no signatures
    )
    environment = site.WatchedEnvironment(os.environ)
    with patch("os.environ", environment):
        django.setup()
        python_names = python.packages("games", "bots")
    call_command("migrate", verbosity=0)
    source = Path(__file__).resolve().parents[3] / "ladder"
    return {
        "api": http.api_operations(),
        "error codes": http.error_codes(source),
        "addresses": http.addresses(),
        "metrics": http.metrics(),
        "crapette": commands.crapette(),
        "manage.py": commands.manage(),
        "settings": environment.settings_read(),
        "tasks": site.tasks(),
        "queues": site.queues(),
        "models": site.models(),
        "migrations": site.migrations(),
        "site modules": site.modules(),
        "python": python_names,
    }


def to_json(surface: Surface) -> str:
    """One name a line, so that the file can be searched and compared."""
    sections = []
    for title, section in surface.items():
        lines = [
            f"  {json.dumps(name)}: {json.dumps(sorted(set(section[name])))}"
            for name in sorted(section)
        ]
        sections.append(f" {json.dumps(title)}: {{\n" + ",\n".join(lines) + "\n }")
    return "{\n" + ",\n".join(sections) + "\n}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print(to_json(collect(folder)))
