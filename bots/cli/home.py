"""Running bots on the author's own machine, as the site would."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from bots import house
from bots.cli import uploaded
from bots.cli.terminal import fail, progress_bar, remark
from bots.log import printable
from bots.packages import (
    BuildError,
    Package,
    PackageError,
    Program,
    Workshop,
    house_package,
    read_path,
)
from bots.record import Player
from bots.sandbox import why_unavailable
from games.russian_bank import VARIANTS

BOT_HELP = "A source file, a folder, a zip, a house bot such as house:greedy, or your site:NAME."


def _known_variant(slug: str) -> str:
    if slug not in VARIANTS:
        raise typer.BadParameter(f"choose from {', '.join(VARIANTS)}")
    return slug


def _storable(seed: str | None) -> str | None:
    if seed is not None and seed != seed.encode(errors="replace").decode():
        raise typer.BadParameter("it must be text in UTF-8")
    return seed


SeedOption = Annotated[
    str | None,
    typer.Option(callback=_storable, help="Any text. The same seed gives the same deals."),
]
VariantOption = Annotated[
    str, typer.Option(callback=_known_variant, help=f"One of {', '.join(VARIANTS)}.")
]


@dataclass(frozen=True)
class Bot:
    name: str
    digest: str
    program: Program

    @property
    def player(self) -> Player:
        return Player(self.name, "bot", self.digest)


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "crapette"


def open_workshop() -> Workshop:
    if reason := why_unavailable():
        remark(f"Bots run unconfined here ({reason}), so run only bots that you trust.")
    return Workshop(cache_folder(), confined=reason is None)


def read_bot(argument: str) -> Package:
    try:
        if argument.startswith("house:"):
            return house_package(argument.removeprefix("house:"))
        if argument.startswith(uploaded.PREFIX):
            return uploaded.uploaded_package(argument)
        if not os.path.lexists(argument):
            hint = f" Did you mean house:{argument}?" if argument in house.NAMES else ""
            fail(f"There is no file or folder {argument}.{hint}")
        return read_path(argument)
    except PackageError as error:
        fail(f"{argument} can't be used. {error}")


def build_bot(workshop: Workshop, argument: str) -> Bot:
    package = read_bot(argument)
    try:
        with progress_bar() as bar:
            bar.add_task(printable(f"Building {argument}"), total=None)
            program = workshop.build(package)
    except BuildError as error:
        remark(error.log.rstrip(), style=None)
        fail(f"{argument} can't be used. {error}")
    return Bot(name_of(argument), package.digest, program)


def name_of(argument: str) -> str:
    """A folder's or a file's name. For main.py, the name of the folder that it is in."""
    if argument.startswith("house:"):
        return argument.removeprefix("house:")
    if argument.startswith(uploaded.PREFIX):
        return printable(argument)
    path = Path(os.path.normpath(Path(argument).absolute()))
    name = path.name if path.is_dir() else path.stem.removesuffix(".tar")
    if name.lower() == "main" and path.parent.name:
        name = path.parent.name
    return printable(name)


def labels(bots: tuple[Bot, Bot]) -> tuple[str, str]:
    """The bots' names, told apart if they are the same."""
    first, second = (bot.name for bot in bots)
    return (f"{first} (A)", f"{second} (B)") if first == second else (first, second)
