"""`crapette build`: build a bot as the site would, and hand over the program."""

import shutil
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from bots.cli.arguments import split_settings
from bots.cli.home import BOT_HELP, building, cache_folder, name_of, open_workshop, read_bot
from bots.cli.site import as_site_name
from bots.cli.terminal import fail, quote_word, say
from bots.limits import Limits
from bots.packages import Package, Program, Workshop
from bots.sandbox import IS_WINDOWS


def build(
    bot: Annotated[str, typer.Argument(metavar="BOT", help=BOT_HELP)],
    debug: Annotated[
        bool, typer.Option("--debug", help="With debugging information, and no optimisation.")
    ] = False,
    out: Annotated[
        Path | None,
        typer.Option(
            dir_okay=False,
            help="Where to write a compiled bot's program.",
            show_default="NAME.debug with --debug",
        ),
    ] = None,
) -> None:
    """Build a bot as the site would, and say how to run it by hand, as under gdb."""
    source, settings = split_settings(bot)
    package, workshop, name = read_bot(source), open_workshop(), name_of(source)
    with building(source):
        built = _debug_build(workshop, package, name) if debug else workshop.build(package)
    program = built.with_settings(settings)
    argv = list(program.run_command(Path(tempfile.gettempdir()), Limits().allowance).argv)
    is_native = len(argv) == 1
    if out and not is_native:
        fail(f"A bot in {program.bench.runtime.title} isn't one program, so leave --out out.")
    if is_native and (out or debug):
        out = out or Path(f"{as_site_name(name)}.debug{'.exe' if IS_WINDOWS else ''}")
        _copy_program(Path(argv[0]), out)
        say(f"Wrote {out}", "green")
        argv = [str(out.absolute())]
    else:
        say(f"{name} builds.", "green")
    _say_how_to_run(program, argv, under_gdb=debug and is_native)


def _debug_build(workshop: Workshop, package: Package, name: str) -> Program:
    """It stays in the cache, where a debugger finds its source. Each name keeps its latest."""
    folder = cache_folder() / "debug" / as_site_name(name)
    shutil.rmtree(folder, ignore_errors=True)
    try:
        return workshop.build_for_debugging(package, folder)
    except OSError as error:
        fail(f"{folder} can't be written: {error.strerror}.")


def _copy_program(program: Path, out: Path) -> None:
    try:
        if out.exists():
            with out.open("rb") as old, program.open("rb") as new:
                if old.read(2) != new.read(2):  # which say what kind of file it is
                    fail(f"{out} isn't a program, so it was left as it is. Choose another --out.")
            out.unlink()  # a debugger may still be running it
        shutil.copy(program, out)
    except OSError as error:
        fail(f"{out} can't be written: {error.strerror}.")


def _say_how_to_run(program: Program, argv: list[str], under_gdb: bool) -> None:
    words = ["gdb", "-ex", "run < request.json", *argv] if under_gdb else argv
    line = " ".join(map(quote_word, words)) + ("" if under_gdb else " < request.json")
    variables = [f"{name}={quote_word(value)}" for name, value in program.settings.items()]
    say("To give it a request from `crapette rerun RECORD --decision N > request.json`:")
    if IS_WINDOWS:
        for name, value in program.settings.items():
            say(f'    set "{name}={value}"')
    say(f"    {' '.join([line] if IS_WINDOWS else [*variables, line])}")
    say(f"If it reads files of its own, run it in its folder, or in {program.files}", "dim")
    if program.bench.runtime.slug == "python":
        say("To stop it in pdb: crapette rerun RECORD BOT --decision N --debug")
