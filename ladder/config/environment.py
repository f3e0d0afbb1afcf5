"""Reading settings from the environment. A bad value gets an error that says what is allowed."""

import math
from collections.abc import Mapping
from contextlib import suppress
from difflib import get_close_matches
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

LARGEST = 10**9
NOT_SETTINGS = {"ARENA_LISTEN", "ARENA_SUPERVISED"}  # Compose's, and the supervisor's


class Environment:
    """An empty variable counts as an unset one, since that is how a `.env` file leaves one out."""

    def __init__(self, variables: Mapping[str, str]) -> None:
        self.variables = variables
        self.names_read: set[str] = set()

    def text(self, name: str, default: str = "") -> str:
        self.names_read.add(name)
        return self.variables.get(name, "").strip() or default

    def words(self, name: str) -> list[str]:
        return [word.strip() for word in self.text(name).split(",") if word.strip()]

    def choice(self, name: str, *choices: str) -> str:
        """The first choice is the default."""
        chosen = self.text(name, choices[0]).lower()
        if chosen not in choices:
            raise self._error(name, f"one of {', '.join(choices)}")
        return chosen

    def is_on(self, name: str) -> bool:
        ons = ("on", "true", "yes", "1")
        return self.choice(name, "off", "false", "no", "0", *ons) in ons

    def count(self, name: str, default: int, least: int = 0, most: int = LARGEST) -> int:
        with suppress(ValueError):
            if least <= (count := int(self.text(name, str(default)))) <= most:
                return count
        raise self._error(name, f"a whole number from {least} to {most}")

    def number(self, name: str, default: float, least: float, most: float) -> float:
        if not least <= (number := _number(self.text(name, str(default)))) <= most:
            raise self._error(name, f"a number from {least} to {most}")
        return number

    def numbers(self, name: str, defaults: Mapping[str, float]) -> dict[str, float]:
        """The defaults, with those changed that are given as `key=1,other=2.5`."""
        pairs = [word.partition("=") for word in self.words(name)]
        given = {key.strip(): _number(value) for key, _, value in pairs}
        if not all(key in defaults and 0 <= value <= LARGEST for key, value in given.items()):
            keys = ", ".join(defaults)
            raise self._error(name, f"NAME=NUMBER, with commas between. The names are {keys}")
        return {**defaults, **given}

    def url(self, name: str, *schemes: str, default: str = "") -> str:
        """The error doesn't repeat the value, which may hold a password."""
        url = self.text(name, default)
        if url and not url.startswith(tuple(f"{scheme}://" for scheme in schemes)):
            raise ImproperlyConfigured(f"{name} must be a URL, starting with {schemes[0]}://.")
        if not _has_valid_port(url):
            raise ImproperlyConfigured(
                f"{name} has no sound host and port. Write a password's / ? # as %2F %3F %23."
            )
        return url

    def origin(self, name: str) -> str:
        """A web address with no path."""
        url = self.url(name, "https", "http").rstrip("/")
        parts = urlsplit(url)
        if url and not (parts.hostname and url == f"{parts.scheme}://{parts.netloc}"):
            raise self._error(name, "a host with no path, such as https://arena.example.org")
        return url

    def unknown_names(self) -> dict[str, str]:
        """Each variable that looks like a setting and isn't, and the setting nearest to it."""
        ours = {name for name in self.variables if name.startswith("ARENA_")}
        return {
            name: get_close_matches(name, self.names_read, n=1, cutoff=0)[0]
            for name in sorted(ours - self.names_read - NOT_SETTINGS)
        }

    def _error(self, name: str, wanted: str) -> ImproperlyConfigured:
        return ImproperlyConfigured(f"{name} is {self.text(name)!r}, and must be {wanted}.")


def _number(text: str) -> float:
    """NaN for text that isn't a number, so that it fails every range check."""
    try:
        return float(text)
    except ValueError:
        return math.nan


def _has_valid_port(url: str) -> bool:
    try:
        last_host = urlsplit(url).netloc.rpartition(",")[2]  # PostgreSQL takes several
        return urlsplit(f"//{last_host}").port != 0
    except ValueError:
        return False
