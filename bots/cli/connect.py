"""`crapette connect`: play on a site with a bot that runs on this machine."""

import shlex
import shutil
import tempfile
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from bots.cli.home import build_bot, cache_folder, name_of
from bots.cli.remote import Session
from bots.cli.site import Account, Site, as_site_name, route, site_address
from bots.cli.terminal import fail, say
from bots.limits import Limits
from bots.packages import Workshop
from bots.sandbox import Command

_TOKEN_NAME = "crapette connect"


class _Bot(msgspec.Struct):
    name: str


class _Token(msgspec.Struct):
    id: int
    name: str
    bot: str | None


class _Tokens(msgspec.Struct):
    results: list[_Token]


class _Secret(msgspec.Struct):
    token: str


def connect(
    bot: Annotated[
        str, typer.Argument(metavar="BOT", help="A source file, a folder or a zip; or a command.")
    ],
    command: Annotated[
        bool, typer.Option("--command", help='BOT is a command to run, such as "python net.py".')
    ] = False,
    name: Annotated[
        str | None, typer.Option(help="Its name on the site.", show_default="from BOT")
    ] = None,
    ladder: Annotated[
        list[str] | None, typer.Option(metavar="SLUG", help="Join this ladder. May be repeated.")
    ] = None,
    tables: Annotated[
        int, typer.Option(min=0, max=50, help="Decline challenges while it has this many games.")
    ] = 4,
    token: Annotated[
        str | None,
        typer.Option(envvar="CRAPETTE_BOT_TOKEN", help="The bot's own token, instead of a login."),
    ] = None,
    url: Annotated[str | None, typer.Option(help="The site's address, for --token.")] = None,
) -> None:
    """Put a bot online from this machine, unconfined, until Ctrl-C. It is made if need be."""
    if token and (name or ladder):
        fail("A bot's token only plays. To name it or join a ladder, log in and leave --token out.")
    if command and not (name or token):
        fail("With --command, give the bot a --name.")
    with tempfile.TemporaryDirectory() as scratch:
        program = _as_typed(bot) if command else _built(bot, Path(scratch))
        if token:
            site = Site(site_address(url) if url else Site.saved().url, token)
        else:
            site = _enrol(Site.saved(), name or as_site_name(name_of(bot)), ladder or [])
        say(f"Connecting {site.get('account/', Account).name} to {site.url}. Ctrl-C stops it.")
        Session(site, program, tables).run()


def _as_typed(line: str) -> Command:
    try:
        words = shlex.split(line)
    except ValueError as error:
        fail(f"That command can't be read: {error}.")
    if not (words and shutil.which(words[0])):
        fail(f"{line!r} doesn't begin with a program that this machine has.")
    return Command(tuple(words), Path.cwd(), confined=False)


def _built(path: str, scratch: Path) -> Command:
    program = build_bot(Workshop(cache_folder(), confined=False), path).program
    return program.run_command(scratch, Limits().allowance)


def _enrol(site: Site, name: str, ladders: list[str]) -> Site:
    """Make the remote bot if it is new, enter it, and return the site with a token for it."""
    if known := site.find(route("bots", name), _Bot):
        name = known.name
    else:
        site.post("remote/bots/", {"name": name})
    # This disconnects an earlier run, so that two never answer for one bot.
    for old in site.get("tokens/", _Tokens).results:
        if (old.name, old.bot) == (_TOKEN_NAME, name):
            site.delete(f"tokens/{old.id}/")
    secret = site.create("tokens/", {"name": _TOKEN_NAME, "bot": name}, _Secret)
    for slug in ladders:
        site.post(route("ladders", slug, "entries"), {"bot": name})
    return Site(site.url, secret.token)
