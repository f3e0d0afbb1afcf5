"""The list of commands, and what is common to them all."""

import io
import signal
import sys
from typing import Annotated

import typer

from bots import __version__
from bots.cli import (
    build,
    compare,
    connect,
    download,
    league,
    login,
    match,
    new,
    perft,
    replay,
    rerun,
    status,
    submit,
    trial,
    verify,
)
from bots.cli.site import SiteError
from bots.cli.terminal import fail
from bots.packages import PackageError
from bots.sandbox import SandboxError
from bots.signals import received_signal, stopping_on_signals

app = typer.Typer(
    help="Write, test and submit bots for Russian Bank, Crapette and Crapô.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    new.new,
    match.match,
    compare.compare,
    league.league,
    trial.trial,
    build.build,
    perft.perft,
    rerun.rerun,
    replay.replay,
    verify.verify,
    login.login,
    submit.submit,
    status.status,
    connect.connect,
    download.download,
):
    app.command()(command)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from games.russian_bank import round as engine

        kind = "pure Python" if engine.__file__.endswith(".py") else "compiled"
        print(f"crapette {__version__} ({kind} engine)")
        raise typer.Exit


@app.callback()
def _options(
    _version: Annotated[
        bool,
        typer.Option(
            "--version",
            callback=_show_version,
            is_eager=True,
            help="Show the version, and which engine is in use.",
        ),
    ] = False,
) -> None:
    pass


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every terminal can spell Crapô
    try:
        with stopping_on_signals():
            _run_command()
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    finally:
        # A command may answer Ctrl-C with a report and status 0. Any other signal always shows.
        if (number := received_signal()) and number != signal.SIGINT:
            sys.exit(128 + number)


def _run_command() -> None:
    try:
        app(prog_name="crapette")
    except (SiteError, PackageError) as error:
        fail(str(error))
    except SandboxError as error:
        fail(f"This machine couldn't run the bot: {error}")
    except MemoryError:
        fail("There isn't enough memory for this. `ulimit -v` shows whether your shell limits it.")
