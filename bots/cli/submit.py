"""`crapette submit`: upload a bot, and follow its trial."""

import time
from typing import Annotated
from urllib.parse import urljoin

import msgspec
import typer

from bots.cli.home import name_of, read_bot
from bots.cli.site import Account, Site, as_site_name, route
from bots.cli.terminal import fail, progress_bar, remark, say
from bots.packages import Package

_POLL_SECONDS = 0.3
_PATIENCE_SECONDS = 600


class _Bot(msgspec.Struct):
    name: str
    owner: str | None
    url: str
    version: int | None
    status: str | None
    error: str | None = None
    log: str | None = None


def submit(
    path: Annotated[str, typer.Argument(metavar="PATH", help="A source file, a folder or a zip.")],
    ladder: Annotated[
        list[str] | None,
        typer.Option(metavar="SLUG", help="Join this ladder once it is ready. May be repeated."),
    ] = None,
    name: Annotated[
        str | None, typer.Option(help="The bot's name on the site.", show_default="from PATH")
    ] = None,
) -> None:
    """Upload a bot, or a new version of it, to the site of `crapette login`."""
    package, site = read_bot(path), Site.saved()
    name = name or as_site_name(name_of(path))
    for slug in ladder or ():
        if site.find(route("ladders", slug), object) is None:
            fail(f"There is no ladder {slug!r}, so nothing was uploaded. See {site.url}/ladders/")
    _upload(site, name, package)
    bot = _follow_trial(site, name)
    page = urljoin(site.url, bot.url)
    if bot.status != "ready":
        remark((bot.log or "").rstrip(), style=None)
        fail(f"Version {bot.version} of {bot.name} failed its trial. {bot.error}\n{page}", 1)
    say(f"Version {bot.version} of {bot.name} passed its trial.", "green")
    for slug in ladder or ():
        site.post(route("ladders", slug, "entries"), {"bot": bot.name})
        say(f"It is on the {slug} ladder.")
    if bot.version == 1 and not ladder:
        say("It gets a rating once it joins a ladder, which you can do on its page:")
    say(page)


def _upload(site: Site, name: str, package: Package) -> None:
    account = site.get("account/", Account)
    bot = site.find(route("bots", name), _Bot)
    if bot is None:
        site.post("bots/", {"name": name}, package.to_zip())
    elif bot.owner == account.name:
        site.post(route("bots", name, "versions"), {}, package.to_zip())
    else:
        fail(f"The name {name} is someone else's. Choose another with --name.")


def _follow_trial(site: Site, name: str) -> _Bot:
    began = time.monotonic()
    with progress_bar() as bar:
        bar.add_task("Playing its trial", total=None)
        while (bot := site.get(route("bots", name), _Bot)).status == "checking":
            waited = time.monotonic() - began
            if waited > _PATIENCE_SECONDS:
                page = urljoin(site.url, bot.url)
                fail(f"It is uploaded, but its trial hasn't ended yet. Look later at {page}")
            time.sleep(min(_POLL_SECONDS + waited / 10, 5))
    return bot
