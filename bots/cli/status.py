"""`crapette status`: a bot's versions, ratings and latest losses on a site."""

import json
from datetime import datetime
from typing import Annotated, Generic, TypeVar
from urllib.parse import urlencode

import msgspec
import typer

from bots.cli.site import Site, route
from bots.cli.terminal import fail, say

_VERSIONS = 10
_LOSSES = 5
_T = TypeVar("_T")


class _Page(msgspec.Struct, Generic[_T]):
    results: list[_T]


class _Bot(msgspec.Struct):
    name: str
    owner: str | None
    url: str
    state: str
    bench_reason: str
    is_remote: bool
    playing: int | None


class _Version(msgspec.Struct):
    number: int
    url: str
    status: str
    playing: bool
    candidate: bool
    promote_if_stronger: bool
    language: str
    created_at: datetime
    error: str = ""


class _Rating(msgspec.Struct):
    ladder: str
    url: str
    rating: float
    provisional: bool
    rank: int | None
    wins: int
    draws: int
    losses: int


class _Seat(msgspec.Struct):
    name: str
    version: int | None


class _Result(msgspec.Struct):
    winner: int
    scores: tuple[int, int]
    reason: str
    cause: str | None = None


class _Match(msgspec.Struct):
    id: int
    url: str
    ladder: str | None
    players: tuple[_Seat, _Seat]
    result: _Result
    finished_at: datetime


class _Loss(msgspec.Struct):
    match: int
    url: str
    ladder: str | None
    version: int | None
    seat: int
    opponent: str
    points: int
    opponent_points: int
    reason: str
    cause: str | None
    finished_at: datetime


class _Status(_Bot):
    versions: list[_Version]
    ratings: list[_Rating]
    losses: list[_Loss]


def status(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The bot's name on the site.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Show a bot's versions, ratings and latest losses, with their addresses."""
    site = Site.saved()
    name = name.rstrip("/\\")  # a shell adds a slash when it completes the bot's folder
    # A URL would read "", "." and ".." as the list of bots, or as the API's root.
    bot = site.find(route("bots", name), _Bot) if name.strip(".") else None
    if bot is None:
        fail(f"There is no bot called {name!r} on {site.url}. Check the spelling.")
    report = _Status(
        **msgspec.structs.asdict(bot),
        versions=_fetch_versions(site, bot),
        ratings=site.get(route("bots", bot.name, "ratings"), _Page[_Rating]).results,
        losses=_fetch_losses(site, bot),
    )
    if as_json:
        # Only ASCII, so that it is the same in any console's encoding.
        print(json.dumps(msgspec.to_builtins(report), indent=2))
    else:
        _show(report)


def _fetch_versions(site: Site, bot: _Bot) -> list[_Version]:
    """The latest, and the one that plays even if it is older."""
    listed = route("bots", bot.name, "versions")
    versions = site.get(f"{listed}?limit={_VERSIONS}", _Page[_Version]).results
    if bot.playing and all(version.number != bot.playing for version in versions):
        versions.append(site.get(listed + route(bot.playing), _Version))
    return versions


def _fetch_losses(site: Site, bot: _Bot) -> list[_Loss]:
    query = {"player": bot.name, "result": "lost", "comparison": "false", "limit": _LOSSES}
    matches = site.get(f"matches/?{urlencode(query)}", _Page[_Match]).results
    return [_loss_in(match) for match in matches]


def _loss_in(match: _Match) -> _Loss:
    result = match.result
    seat = 1 - result.winner
    return _Loss(
        match=match.id,
        url=match.url,
        ladder=match.ladder,
        version=match.players[seat].version,
        seat=seat,
        opponent=match.players[result.winner].name,
        points=result.scores[seat],
        opponent_points=result.scores[result.winner],
        reason=result.reason,
        cause=result.cause,
        finished_at=match.finished_at,
    )


def _show(report: _Status) -> None:
    say(f"{report.name} is {report.state}. {report.bench_reason}".rstrip(), "bold")
    say(report.url)
    no_versions = "None: it is a remote bot."
    _show_section("Versions", [_version_row(each) for each in report.versions], no_versions)
    _show_section("Ratings", [_rating_row(each) for each in report.ratings], "It is on no ladder.")
    _show_section("Latest losses", [_loss_row(each) for each in report.losses], "None.")
    for newest in report.versions[:1]:
        if newest.error:
            say(f"\nVersion {newest.number} failed its trial. {newest.error}", "red")


def _show_section(title: str, rows: list[list[str]], otherwise: str) -> None:
    """The columns are padded here, because a rich table would break a long address."""
    say(f"\n{title}", "bold")
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        say("  " + "  ".join(map(str.ljust, row, widths)).rstrip())
    if not rows:
        say(f"  {otherwise}")


def _version_row(version: _Version) -> list[str]:
    state = "playing" if version.playing else version.status
    if version.candidate:
        role = "takes over if stronger" if version.promote_if_stronger else "candidate"
        state = role if state == "ready" else f"{state}, {role}"
    uploaded = f"{version.created_at:%Y-%m-%d %H:%M} UTC"
    return [f"v{version.number}", state, version.language, uploaded, version.url]


def _rating_row(rating: _Rating) -> list[str]:
    return [
        rating.ladder,
        f"{rating.rating:.0f}{' (provisional)' if rating.provisional else ''}",
        f"rank {rating.rank}" if rating.rank else "no rank",
        f"won {rating.wins}, drew {rating.draws}, lost {rating.losses}",
        rating.url,
    ]


def _loss_row(loss: _Loss) -> list[str]:
    score = f"{loss.points}-{loss.opponent_points}"
    return [
        f"v{loss.version}" if loss.version else "remote",
        f"{score}, forfeit ({loss.cause})" if loss.cause else score,
        f"to {loss.opponent}",
        loss.url,
    ]
