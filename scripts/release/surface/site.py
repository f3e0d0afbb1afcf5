"""What operators and their programs use: settings, tasks, queues, models and a few modules."""

import inspect
import re
from collections import UserDict
from collections.abc import Mapping
from importlib import import_module

from django.apps import apps
from django.db.migrations.loader import MigrationLoader

from scripts.release.surface import python
from scripts.release.surface.comparison import REQUIRES, Section

SETTING = re.compile("(ARENA|CRAPETTE)_.*|(DATABASE|EMAIL|REDIS)_URL")
ENTRY_POINTS = {"ladder.asgi": "application", "ladder.celery": "app", "ladder.manage": "main"}


class WatchedEnvironment(UserDict[str, str]):
    """Stands in for `os.environ`, and notes which variables are looked up."""

    def __init__(self, variables: Mapping[str, str]) -> None:
        super().__init__(variables)
        self.names_read: set[str] = set()

    def __getitem__(self, name: str) -> str:
        self.names_read.add(name)
        return super().__getitem__(name)

    def __contains__(self, name: object) -> bool:
        self.names_read.add(str(name))
        return super().__contains__(name)

    def settings_read(self) -> Section:
        return {name: [] for name in self.names_read if SETTING.fullmatch(name)}


def tasks() -> Section:
    """A message that was queued before an upgrade names its task, and has positional arguments."""
    app = import_module("ladder.celery").app
    app.loader.import_default_modules()
    section: Section = {}
    for name, task in app.tasks.items():
        if not name.startswith("celery."):
            section[name] = []
            for position, each in enumerate(inspect.signature(task.run).parameters.values()):
                section[name].append(f"argument {position}")
                if each.default is each.empty:
                    section[name].append(f"{REQUIRES}argument {position}")
    return section


def queues() -> Section:
    """The queues that some worker listens to, if it has every language."""
    worker = apps.get_model("workers", "Worker")
    languages = dict.fromkeys(import_module("bots.packages").RUNTIMES, "")
    roles = worker.Role.values
    return {name: [] for role in roles for name in worker(role=role, runtimes=languages).queues}


def models() -> Section:
    """Each model by its import path, which stays even if the class is defined elsewhere."""
    section: Section = {}
    for app in apps.get_app_configs():
        if app.name.startswith("ladder.") and app.models_module:
            for model in app.get_models():
                if getattr(app.models_module, model.__name__, None) is model:
                    fields = [*model._meta.fields, *model._meta.many_to_many]
                    section[f"{app.models_module.__name__}.{model.__name__}"] = [
                        f"label {model._meta.label}",
                        f"table {model._meta.db_table}",
                        *(f".{field.name}" for field in fields),
                    ]
    return section


def migrations() -> Section:
    ours = {app.label for app in apps.get_app_configs() if app.name.startswith("ladder.")}
    found = MigrationLoader(None).disk_migrations
    return {f"{label}.{name}": [] for label, name in found if label in ours}


def modules() -> Section:
    section = python.module_names(import_module("ladder.refusals"))
    for path, name in ENTRY_POINTS.items():
        section[path] = [name] if hasattr(import_module(path), name) else []
    settings = vars(import_module("ladder.settings"))
    section["ladder.settings"] = [name for name in settings if SETTING.fullmatch(name)]
    return section
