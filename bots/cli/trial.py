"""`crapette trial`: the trial that a site gives each upload, at home."""

from typing import Annotated

import typer

from bots.cli.arguments import split_settings
from bots.cli.home import BOT_HELP, name_of, open_workshop, read_bot
from bots.cli.terminal import fail, progress_bar, remark, say
from bots.trial import trial as try_package


def trial(bot: Annotated[str, typer.Argument(metavar="BOT", help=BOT_HELP)]) -> None:
    """Give a bot the trial that a site gives each upload, on the same deals."""
    package, workshop = read_bot(bot), open_workshop()
    with progress_bar() as bar:
        bar.add_task("Playing its trial", total=None)
        verdict = try_package(workshop, package, settings=split_settings(bot)[1])
    if not verdict.passed:
        remark(verdict.log.rstrip(), style=None)
        fail(f"{name_of(bot)} failed its trial. {verdict.error}", 1)
    say(f"{name_of(bot)} passed its trial.", "green")
