"""The commands of `crapette` and `manage.py`, with their flags and arguments."""

from collections.abc import Iterator
from importlib import import_module
from typing import Any

from django.core.management import BaseCommand, CommandParser, get_commands, load_command_class
from typer.main import get_command

from scripts.release.surface.comparison import REQUIRES, Section

DOCUMENTED_DJANGO_COMMANDS = {"changepassword", "createsuperuser"}


def crapette() -> Section:
    group: Any = get_command(import_module("bots.cli.app").app)
    commands = {"crapette": group, **group.commands}
    return {name: list(_typer_parameters(command)) for name, command in commands.items()}


def manage() -> Section:
    section: Section = {name: [] for name in DOCUMENTED_DJANGO_COMMANDS & set(get_commands())}
    for name, app in get_commands().items():
        if app.startswith("ladder."):
            section[name] = list(_argparse_parameters(load_command_class(app, name)))
    return section


def _typer_parameters(command: Any) -> Iterator[str]:
    position = 0
    for parameter in command.params:
        if parameter.param_type_name == "argument":
            name = f"argument {position}"
            position += 1
            yield name
        else:
            name = parameter.opts[0]
            suffix = "" if parameter.is_flag else " VALUE"
            yield from (flag + suffix for flag in [*parameter.opts, *parameter.secondary_opts])
        if parameter.envvar:
            yield f"{name} from {parameter.envvar}"
        if parameter.required:
            yield REQUIRES + name


def _argparse_parameters(command: BaseCommand) -> Iterator[str]:
    parser = CommandParser(add_help=False)  # without the flags that Django gives every command
    command.add_arguments(parser)
    position = 0
    for action in parser._actions:
        if action.option_strings:
            name = action.option_strings[0]
            suffix = "" if action.nargs == 0 else " VALUE"
            yield from (flag + suffix for flag in action.option_strings)
        else:
            name = f"argument {position}"
            position += 1
            yield name
        if action.required and action.nargs != "*":
            yield REQUIRES + name
