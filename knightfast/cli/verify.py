"""`knightfast verify`: a verdict on each of some files."""

import json
import sys
from argparse import Namespace
from glob import glob
from typing import NamedTuple

from .. import files
from .._core import progress
from .._core.squares import counted
from ..board import geometry_of
from ..formats.sheets import csv_line
from ..grading import Judge
from . import given
from .status import Status, complain

FORMATS = ("text", "csv", "json")
_STATUS = {"valid": Status.DONE, "wrong": Status.NONE, "unreadable": Status.BAD_INPUT}


class Row(NamedTuple):
    file: str
    verdict: str
    closed: bool | None
    step: int | None
    message: str


def _judge(arguments: Namespace) -> Judge:
    start, end = (None if x is None else given.square(x) for x in (arguments.start, arguments.end))
    question = given.moves(arguments), start, end, arguments.closed, arguments.holes
    if arguments.board is None:
        return Judge(None, *question)
    with given.board(arguments) as (board, _):
        return Judge(geometry_of(board), *question)


def _row(judge: Judge, path: str) -> Row:
    found = judge.verdict_on(path)
    return Row(path, found.verdict, found.closed, found.step, found.message)


def _line(row: Row) -> str:
    if row.verdict == "valid":
        return f"{row.file}: {row.message}"
    return f"{row.file}: {row.verdict}: {row.message}"


def _report(rows: list[Row], form: str) -> str:
    if form == "json":
        return "[" + ",\n ".join(json.dumps(row._asdict()) for row in rows) + "]\n"
    if form == "csv":
        shown = (row._replace(step=None if row.step is None else counted(row.step)) for row in rows)
        return "".join(map(csv_line, [Row._fields, *shown]))
    lines = map(_line, rows)
    return "".join(" ".join(line.splitlines()) + "\n" for line in lines)


def _matches(name: str) -> list[str]:
    return (sorted(glob(name)) if "*" in name or "?" in name else []) or [name]


def run(arguments: Namespace) -> Status:
    judge = _judge(arguments)
    if sys.platform == "win32":  # whose shells leave a * to the program
        arguments.files = [x for name in arguments.files for x in _matches(name)]
    if len(arguments.files) == 1 and arguments.format == "text":
        row = _row(judge, arguments.files[0])
        if row.verdict != "valid":
            return complain(_STATUS[row.verdict], f"{files.name_of(row.file)}: {row.message}")
        print(row.message)
        return Status.DONE
    rows = []
    with (
        progress.shown(progress.is_terminal()),
        progress.bar(" files", len(arguments.files)) as bar,
    ):
        for path in arguments.files:
            rows.append(_row(judge, path))
            bar.update(1)
    encoding = sys.stdout.encoding or "utf-8"  # which may lack a letter of a file's name
    sys.stdout.write(
        _report(rows, arguments.format).encode(encoding, "backslashreplace").decode(encoding)
    )
    return max(_STATUS[row.verdict] for row in rows)
