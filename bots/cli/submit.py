"""`crapette submit`: upload a bot, and follow its trial."""

import time
from typing import Annotated
from urllib.parse import quote, urljoin

import msgspec
import typer

from bots.cli.home import name_of, read_bot
from bots.cli.site import Account, Site, SiteError, as_site_name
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
        _require_ladder(site, slug)
    route = f"bots/{quote(name, safe='')}/"
    _upload(site, route, name, package)
    bot = _follow_trial(site, route)
    page = urljoin(site.url, bot.url)
    if bot.status != "ready":
        remark((bot.log or "").rstrip(), style=None)
        fail(f"Version {bot.version} of {bot.name} failed its trial. {bot.error}\n{page}", 1)
    say(f"Version {bot.version} of {bot.name} passed its trial.", "green")
    for slug in ladder or ():
        site.post(f"ladders/{quote(slug, safe='')}/entries/", {"bot": bot.name})
        say(f"It is on the {slug} ladder.")
    say(page)


def _require_ladder(site: Site, slug: str) -> None:
    try:
        site.download(f"ladders/{quote(slug, safe='')}/")
    except SiteError as error:
        if error.status == 404:
            fail(f"There is no ladder {slug!r}, so nothing was uploaded. See {site.url}/ladders/")
        raise


def _upload(site: Site, route: str, name: str, package: Package) -> None:
    account = site.get("account/", Account)
    try:
        owner = site.get(route, _Bot).owner
    except SiteError as error:
        if error.status != 404:
            raise
        site.post("bots/", {"name": name}, package.to_zip())
        return
    if owner != account.name:
        fail(f"The name {name} is someone else's. Choose another with --name.")
    site.post(f"{route}versions/", {}, package.to_zip())


def _follow_trial(site: Site, route: str) -> _Bot:
    began = time.monotonic()
    with progress_bar() as bar:
        bar.add_task("Playing its trial", total=None)
        while (bot := site.get(route, _Bot)).status == "checking":
            waited = time.monotonic() - began
            if waited > _PATIENCE_SECONDS:
                page = urljoin(site.url, bot.url)
                fail(f"It is uploaded, but its trial hasn't ended yet. Look later at {page}")
            time.sleep(min(_POLL_SECONDS + waited / 10, 5))
    return bot
