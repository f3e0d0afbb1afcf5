"""Taking apart what was typed for a bot: `mybot?DEPTH=3`, or a command line."""

import os
import re
import shutil
from urllib.parse import unquote

from bots.cli import uploaded
from bots.cli.terminal import fail, split_command
from bots.packages import PackageError, checked_settings

HOUSE_PREFIX = "house:"

# Only at the very end, unquoted, and not in an address, since a command may use ? for itself.
_COMMAND_WITH_SETTINGS = re.compile(r"""((?:.*\s)?(?!\S*://)[^\s?]+)\?(\w+=[^\s'"]*)""", re.DOTALL)


def split_settings(argument: str) -> tuple[str, dict[str, str]]:
    """The bot, and the settings after its `?`. A path may have a `?` of its own."""
    marks = [found.start() for found in re.finditer(r"\?", argument)]
    if not marks or os.path.lexists(argument):
        return argument, {}
    at = next((mark for mark in reversed(marks) if os.path.lexists(argument[:mark])), marks[0])
    return argument[:at], _parse_settings(argument, argument[at + 1 :])


def split_command_line(line: str) -> tuple[tuple[str, ...], dict[str, str]]:
    """A command's words, and the settings that follow it."""
    found = _COMMAND_WITH_SETTINGS.fullmatch(line)
    try:
        words = split_command(found[1] if found else line)
    except ValueError as error:
        fail(f"That command can't be read: {error}.")
    if not (words and shutil.which(words[0])):
        fail(f"{line!r} doesn't begin with a program that this machine has.")
    return tuple(words), _parse_settings(line, found[2]) if found else {}


def is_command_line(argument: str) -> bool:
    """With --command, whether this one of several bots is a command."""
    if argument.startswith((HOUSE_PREFIX, uploaded.PREFIX)):
        return False
    path = argument if os.path.lexists(argument) else argument.partition("?")[0]
    return not os.path.lexists(path) or (os.path.isfile(path) and bool(shutil.which(path)))  # noqa: PTH113


def settings_suffix(settings: dict[str, str]) -> str:
    """Settings as they are typed after a bot."""
    escapes = str.maketrans({"%": "%25", "&": "%26"})
    pairs = [f"{name}={value.translate(escapes)}" for name, value in settings.items()]
    return f"?{'&'.join(pairs)}" if pairs else ""


def _parse_settings(argument: str, text: str) -> dict[str, str]:
    settings: dict[str, str] = {}
    try:
        for pair in filter(str.strip, text.split("&")):
            name, has_value, value = (part.strip() for part in pair.partition("="))
            if not has_value:
                raise PackageError(f"{name[:70]!r} has no value. Write 'mybot?DEPTH=3&SPACE=1.5'.")
            if name in settings:
                raise PackageError(f"The setting {name[:70]} is given twice. Keep one.")
            if re.search(r"[?,; ] ?[A-Z_][A-Z0-9_]*=", value):
                raise PackageError("Join settings with &. Within a value, write = as %3D.")
            settings[name] = unquote(value)
        return checked_settings(settings)
    except PackageError as error:
        fail(f"{argument[:200]} can't be used. {error}")
