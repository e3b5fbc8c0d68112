"""Rows of a report as CSV, in which a user's text stays text."""

import csv
import io
from collections.abc import Iterable


def _cell(value: object) -> object:
    """A spreadsheet would take some text for a formula, unless an apostrophe comes first."""
    if isinstance(value, str) and (
        value.lstrip()[:1] in tuple("=+-@") or value[:1] in ("\t", "\r")
    ):
        return f"'{value}"
    return str(value).lower() if isinstance(value, bool) else value


def csv_line(values: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(_cell, values))
    return line.getvalue().removesuffix("\r\n") + "\n"
