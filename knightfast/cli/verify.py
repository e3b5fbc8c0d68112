"""`knightfast verify`: a verdict on each of some files."""

import json
import sys
from argparse import Namespace
from glob import glob
from typing import NamedTuple

from .. import files
from .._core.geometry import Geometry
from .._core.squares import as_square, counted, describe, parse_square
from ..board import geometry_of
from ..errors import MAX_SIDE, InvalidTourError
from ..formats.sheets import csv_line
from ..tours.checking import Verdict
from ..tours.question import check_tourable
from . import given, progress
from .commands import some
from .status import Status, complain

FORMATS = ("text", "csv", "json")
_STATUS = {"valid": Status.DONE, "wrong": Status.NONE, "unreadable": Status.BAD_INPUT}


class Row(NamedTuple):
    file: str
    verdict: str
    closed: bool | None
    step: int | None
    message: str


class _Judge:
    """A bad option is refused here, once, and so is never blamed on a file."""

    def __init__(self, arguments: Namespace) -> None:
        self.moves, self.closed = given.moves(arguments), arguments.closed
        self.board = None if arguments.board is None else geometry_of(given.board(arguments))
        check_tourable(self.board or Geometry((1, 1), self.moves.settled()))
        typed = {"start": arguments.start, "end": arguments.end}
        self.ends = {name: given.square(text) for name, text in typed.items() if text is not None}
        for name, square in self.ends.items():
            if self.board:
                self.board.free_square(square, name)
            else:
                as_square((MAX_SIDE, MAX_SIDE), square, name)

    def __call__(self, path: str) -> Verdict:
        by_name = any(isinstance(square, str) for square in self.ends.values())
        verdict = files.judge_tour(path, self.moves, self.board, by_name)
        shape, last = verdict.shape, verdict.size - 1
        with files.blaming(path):
            for name, end, step in zip(("start", "end"), verdict.ends, (0, last), strict=True):
                if name in self.ends and end != parse_square(shape, self.ends[name], name):
                    wanted = self.ends[name]
                    wanted = wanted if isinstance(wanted, str) else describe(None, wanted)
                    raise InvalidTourError(
                        f"it must {name} on {wanted}, but {name}s on {describe(shape, end)}",
                        step=step,
                    )
            if self.closed and not verdict.closed:
                first, final = (describe(shape, end) for end in verdict.ends)
                raise InvalidTourError(
                    f"it must be closed, but its end, {final}, is not one move from {first}",
                    step=last,
                )
        return verdict

    def holes(self, verdict: Verdict) -> str:
        holes = 0 if self.board else verdict.shape[0] * verdict.shape[1] - verdict.size
        return f"it has {some(holes, 'hole')}; --board checks that each is meant" * bool(holes)

    def row(self, path: str) -> Row:
        prefix = f"{files.name_of(path)}: "
        try:
            verdict = self(path)
        except InvalidTourError as error:
            return Row(path, "wrong", None, error.step, str(error).removeprefix(prefix))
        except OSError as error:
            return Row(path, "unreadable", None, None, error.strerror or str(error))
        except (ValueError, MemoryError) as error:
            message = str(error).removeprefix(prefix) or "this machine has too little memory for it"
            return Row(path, "unreadable", None, None, message)
        message = "; ".join(filter(None, [_summary(verdict), self.holes(verdict)]))
        return Row(path, "valid", verdict.closed, None, message)


def _summary(verdict: Verdict) -> str:
    kind, (rows, cols) = "closed" if verdict.closed else "open", verdict.shape
    return f"valid {kind} tour of {rows}x{cols}, {some(verdict.size, 'square')}"


def _report(rows: list[Row], form: str) -> str:
    if form == "json":
        return "[" + ",\n ".join(json.dumps(row._asdict()) for row in rows) + "]\n"
    if form == "csv":
        shown = (row._replace(step=None if row.step is None else counted(row.step)) for row in rows)
        return "".join(map(csv_line, [Row._fields, *shown]))
    lines = (f"{x.file}: {f'{x.verdict}: ' * (x.verdict != 'valid')}{x.message}" for x in rows)
    return "".join(" ".join(line.splitlines()) + "\n" for line in lines)


def _matches(name: str) -> list[str]:
    return (sorted(glob(name)) if "*" in name or "?" in name else []) or [name]


def run(arguments: Namespace) -> Status:
    judge = _Judge(arguments)
    if sys.platform == "win32":  # whose shells leave a * to the program
        arguments.files = [x for name in arguments.files for x in _matches(name)]
    if len(arguments.files) == 1 and arguments.format == "text":
        print(_summary(verdict := judge(arguments.files[0])))
        return complain(Status.DONE, holes) if (holes := judge.holes(verdict)) else Status.DONE
    rows = []
    with progress.of_files(len(arguments.files)) as bar:
        for path in arguments.files:
            rows.append(judge.row(path))
            bar.update(1)
    encoding = sys.stdout.encoding or "utf-8"  # which may lack a letter of a file's name
    sys.stdout.write(
        _report(rows, arguments.format).encode(encoding, "backslashreplace").decode(encoding)
    )
    return max(_STATUS[row.verdict] for row in rows)
