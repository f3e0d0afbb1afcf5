"""`crapette verify`: check match records against the rules."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from bots.cli.terminal import progress_bar, say
from bots.record import Record, RecordError, read_records
from bots.verify import verify as verify_record

MAX_FILE_BYTES = 1 << 30


def verify(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Records: .json, or .jsonl with one a line."),
    ],
) -> None:
    """Replay match records, and check their digests, deals, moves, points and results."""
    failed = False
    for path in files:
        try:
            count = _verify_file(path)
        except RecordError as error:
            failed = True
            say(f"{path}: {error}", "red")
        else:
            verdict = "the match follows" if count == 1 else f"all {count:,} matches follow"
            say(f"{path}: {verdict} the rules", "green")
    if failed:
        raise typer.Exit(1)


def records_in(path: Path) -> Iterator[Record]:
    """Yield a file's records. Whatever keeps it from being read is a `RecordError`."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise RecordError(f"this file can't be read: {error.strerror}") from None
    if len(data) > MAX_FILE_BYTES:
        raise RecordError("this file is larger than 1 GB: split it up")
    return read_records(data)


def _verify_file(path: Path) -> int:
    records = records_in(path)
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
