"""CSV downloads in which users' text stays text."""

import csv
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from io import StringIO

from django.http import HttpResponse
from django.utils.http import content_disposition_header

# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_PLAIN_TEXT = re.compile(
    r"[\s=+\-@\d.]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W?\d",
    re.IGNORECASE,
)


def csv_response(filename: str, rows: Iterable[Sequence[object]]) -> HttpResponse:
    response = HttpResponse(csv_text(rows), content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    return response


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    text = StringIO()
    text.write("\ufeff")  # without it Excel reads UTF-8 as a code page
    csv.writer(text).writerows([_cell(value) for value in row] for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M:%S}"  # with a zone it would be text, and wouldn't sort
    if isinstance(value, float) and value.is_integer():
        return int(value)  # where the decimal mark is a comma, 3.0 is text
    return f"'{value}" if isinstance(value, str) and _NOT_PLAIN_TEXT.match(value) else value
