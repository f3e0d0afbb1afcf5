"""An author's own uploads, which commands take as `site:NAME` or `site:NAME@VERSION`."""

import re

import msgspec

from bots.cli.site import Account, Site, route
from bots.packages import Package, PackageError, read_stored

PREFIX = "site:"


class _Bot(msgspec.Struct):
    owner: str | None
    playing: int | None


def uploaded_package(argument: str) -> Package:
    """Fetch it from the site of the last login. Without a number, it is the version that plays."""
    found = re.fullmatch(r"([\w-]+)(?:@v?([0-9]{1,9}))?", argument.removeprefix(PREFIX))
    if not found:
        raise PackageError("Write it as site:NAME, or site:NAME@2 for its version 2.")
    name, site = found[1], Site.saved()
    bot = site.find(route("bots", name), _Bot)
    # Some commands run a bot unconfined, so a stranger's published source isn't fetched.
    if bot is None or bot.owner != site.get("account/", Account).name:
        raise PackageError(f"You have no bot called {name} on {site.url}.")
    number = found[2] or bot.playing
    if number is None:
        raise PackageError(f"No version of {name} has passed a trial. Name one: site:{name}@1")
    version = route("bots", name, "versions", number)
    if site.find(version, object) is None:
        raise PackageError(f"{name} has no version {number}.")
    return read_stored(site.download(f"{version}source/"))
