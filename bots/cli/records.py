"""Reading match records from a file, or from a match's address on a site."""

import re
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from bots.cli.site import Site, site_address
from bots.record import Record, RecordError, read_records
from bots.record.reading import MAX_UNPACKED_BYTES

MAX_FILE_BYTES = MAX_UNPACKED_BYTES

RecordArgument = Annotated[
    str, typer.Argument(metavar="RECORD", help="A record's file, or a match's address.")
]
MatchOption = Annotated[int, typer.Option(min=1, help="Which match of a .jsonl file.")]


def records_in(source: str) -> Iterator[Record]:
    """Raises RecordError for a file that can't be read, and SiteError for a site that refuses."""
    is_address = re.match(r"https?://", source, re.IGNORECASE)
    return read_records(_download(source) if is_address else Path(source), MAX_FILE_BYTES)


def nth_record(source: str, match: int) -> Record:
    for record in islice(records_in(source), min(match, sys.maxsize) - 1, None):
        return record
    raise RecordError(f"there is no match {match} in this file")


def _download(address: str) -> bytes:
    found = re.search(r"/matches/([\w-]+)", address)
    if not found:
        raise RecordError("this isn't a match's address, which ends like /matches/12/")
    return Site(site_address(address)).download(f"matches/{found[1]}/replay/")
