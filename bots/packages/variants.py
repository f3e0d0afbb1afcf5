"""Which variants a bot may be asked to play."""

from collections.abc import Collection, Mapping
from typing import Protocol

from bots.packages.errors import PackageError
from games.russian_bank import VARIANTS


class PlaysVariants(Protocol):
    def plays(self, variant: str) -> bool: ...


def includes_variant(named: Collection[str], variant: str) -> bool:
    """A bot that names no variants plays them all."""
    return not named or variant in named


def about_variants(name: str, named: Collection[str], asked: str) -> str:
    """Why a bot that names these variants isn't asked to play another."""
    titles = " and ".join(VARIANTS[slug].title for slug in named)
    return f"{name} doesn't play {VARIANTS[asked].title}: its bot.toml names only {titles}."


def choose_variant(bots: Mapping[str, PlaysVariants], asked: str | None = None) -> str:
    """The one that was asked for, or else the first that all of them play. Raises PackageError."""
    played = {name: list(filter(bot.plays, VARIANTS)) for name, bot in bots.items()}
    shared = [slug for slug in VARIANTS if all(slug in own for own in played.values())]
    if shared and asked in (None, *shared):
        return asked or shared[0]
    asked = asked or next(iter(played.values()))[0]
    name = next(name for name, own in played.items() if asked not in own)
    advice = f"Choose {' or '.join(shared)}." if shared else "No variant suits all of these bots."
    raise PackageError(f"{about_variants(name, played[name], asked)} {advice}")
