"""`crapette verify`: check match records against the rules."""

from typing import Annotated

import typer

from bots.cli.records import records_in
from bots.cli.terminal import progress_bar, say
from bots.record import RecordError
from bots.verify import verify as verify_record


def verify(
    sources: Annotated[
        list[str],
        typer.Argument(metavar="RECORD...", help="Files (.json or .jsonl), or matches' addresses."),
    ],
) -> None:
    """Replay match records, and check their digests, deals, moves, points and results."""
    failed = False
    for source in sources:
        try:
            count = _verify_all(source)
        except RecordError as error:
            failed = True
            say(f"{source}: {error}", "red")
        else:
            verdict = "the match follows" if count == 1 else f"all {count:,} matches follow"
            say(f"{source}: {verdict} the rules", "green")
    if failed:
        raise typer.Exit(1)


def _verify_all(source: str) -> int:
    records = records_in(source)
    count = 0
    with progress_bar() as bar:
        task = bar.add_task("", total=None)
        try:
            for record in records:
                verify_record(record)
                count += 1
                bar.update(task, description=f"{count:,} verified")
        except RecordError as error:
            raise RecordError(f"match {count + 1}: {error}") from None
    return count
