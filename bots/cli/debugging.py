"""`crapette rerun --debug`: stopping a Python bot in pdb at one decision of a match."""

import os
import subprocess
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import typer

from bots.cli.home import build_bot, cache_folder, command_bot
from bots.cli.terminal import fail, remark
from bots.limits import Limits
from bots.packages import Workshop
from bots.protocol import Request, encode
from bots.sandbox import SandboxError
from bots.signals import signals_postponed

_RUNNER = Path(__file__).with_name("pdb_runner.py")


def debug_bot(argument: str, is_command: bool, requests: list[Request]) -> None:
    """Send it all of the requests, so that it has its state, and stop it at the last."""
    workshop = Workshop(cache_folder(), confined=False)
    program = (command_bot(argument) if is_command else build_bot(workshop, argument)).program
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        command = program.run_command(scratch, Limits().allowance)
        script = _where_the_script_is(command.argv)
        if not script or not (is_command or program.bench.runtime.slug == "python"):
            fail(
                'Only a Python bot, or a command such as "python net.py", can be stopped in pdb. '
                "For another language, see `crapette build --help`."
            )
        (scratch / "requests").write_bytes(b"".join(map(encode, requests)))
        argv = list(command.argv)
        argv[script:script] = map(str, (_RUNNER, scratch / "requests", program.files))
        remark("The bot runs unconfined, with no clock. In pdb, h lists the commands.", "dim")
        with signals_postponed():
            try:
                environment = {**os.environ, **command.environment}
                process = subprocess.Popen(argv, cwd=command.folder, env=environment)
            except OSError as error:
                raise SandboxError(f"{argv[0]} could not be started: {error}") from error
            stack.enter_context(process)
            stack.callback(process.kill)
        if process.wait():
            raise typer.Exit(1)


def _where_the_script_is(argv: Sequence[str]) -> int:
    """The place of `net.py`, or of the -m in `python -m net`, or else 0."""
    for at, word in enumerate(argv):
        is_module = word == "-m" and any("python" in each for each in argv[:at])
        if word.endswith(".py") or (is_module and argv[at + 1 :]):
            return at
    return 0
