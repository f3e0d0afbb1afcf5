"""`crapette login`: remember a site, and a token for it."""

import re
import sys
from typing import Annotated

import typer

from bots.cli.site import Account, Site, site_address
from bots.cli.terminal import fail, say


def login(
    url: Annotated[str, typer.Argument(metavar="URL", help="The site's address.")],
    token: Annotated[
        str | None,
        typer.Option(envvar="CRAPETTE_TOKEN", help="An API token. If left out, it is asked for."),
    ] = None,
) -> None:
    """Check an API token with a site, and keep both for `crapette submit`."""
    address = site_address(url)
    tokens_page = f"{address}/account/tokens/"
    if token is None and sys.stdin.isatty():
        say(f"Make a token at {tokens_page} and paste it here.")
        token = typer.prompt("Token", hide_input=True)
    token = (token or sys.stdin.readline()).strip().removeprefix("\ufeff").removeprefix("Bearer ")
    if not re.fullmatch(r"[!-~]{1,500}", token):
        fail(f"That isn't a token. Make one at {tokens_page}")
    site = Site(address, token)
    account = site.get("account/", Account)
    site.save()
    say(f"Logged in to {address} as {account.name}.", "green")
