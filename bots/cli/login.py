"""`crapette login`: remember a site, and a token for it."""

import sys
from typing import Annotated

import typer

from bots.cli.site import Account, Site, clean_token, site_address
from bots.cli.terminal import say


def login(
    url: Annotated[str, typer.Argument(metavar="URL", help="The site's address.")],
    token: Annotated[
        str | None,
        typer.Option(envvar="CRAPETTE_TOKEN", help="An API token. If left out, it is asked for."),
    ] = None,
) -> None:
    """Check an API token with a site, and keep both for `crapette submit`."""
    address = site_address(url)
    if token is None and sys.stdin.isatty():
        say(f"Make a token at {address}/account/tokens/ and paste it here.")
        token = typer.prompt("Token", hide_input=True)
    site = Site(address, clean_token(token or sys.stdin.readline(), address))
    account = site.get("account/", Account)
    site.save()
    say(f"Logged in to {address} as {account.name}.", "green")
