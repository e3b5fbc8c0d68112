"""The `moves` command: it answers each batch of lines as soon as that has come."""

import codecs
import io
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from typing import cast

from .. import files, paths
from ..board import Board, geometry_of
from ..errors import NoPathError
from ..formats.cases import Cases, label
from . import given

_BATCH = 1 << 16  # bytes; also the longest line


def _batches(file: io.BufferedReader) -> Iterator[str]:
    """Whole lines. Unlike a read of text, `read1` does not wait for more than has come."""
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder("utf-8-sig")(), True)
    pending = ""
    while data := file.read1(_BATCH):
        lines, newline, pending = (pending + decoder.decode(data)).rpartition("\n")
        yield lines + newline
        if len(pending) > _BATCH:
            raise ValueError(f"a line has over {_BATCH:,} characters")
    yield pending + decoder.decode(b"", True) + "\n"


def _answers(lines: str, distances: list[int], bare: bool) -> str:
    """Each line is two labels, with a space between."""
    if bare:
        return "%d\n" * len(distances) % tuple(distances)
    opening = "To get from "
    form = lines.replace(" ", " to ").replace("\n", f" takes %d knight moves.\n{opening}")
    return (opening + form).removesuffix(opening) % tuple(distances)


def _at_once(board: Board, cases: Cases, text: str, bare: bool) -> str | None:
    """None where a line is at fault or not plain, so that it must be looked for."""
    if plain := cases.at_once(text):
        ends, lines = plain
        with suppress(ValueError):
            distances = paths.distances(board, ends[::2], ends[1::2])
            if (distances >= 0).all():
                cases.found += len(distances)
                return _answers(lines, distances.tolist(), bare)
    return None


def _one_by_one(board: Board, cases: Cases, text: str, first: int, bare: bool) -> Iterator[str]:
    for line, start, goal in cases.one_by_one(text, first):
        try:
            distance = paths.distance(board, start, goal)
        except (ValueError, NoPathError) as error:
            raise type(error)(f"line {line.number}: {error}") from None
        yield _answers(f"{label(start)} {label(goal)}\n", [distance], bare)


def run(arguments: Namespace) -> None:
    with (
        given.board(arguments, for_paths=True) as (board, _),
        files.blaming(arguments.file),
        files.open_text(arguments.file) as file,
    ):
        cases, number = Cases(geometry_of(board)), 1
        for text in _batches(cast(io.BufferedReader, file.buffer)):
            answers = _at_once(board, cases, text, arguments.bare)
            if answers is None:
                sys.stdout.writelines(_one_by_one(board, cases, text, number, arguments.bare))
            else:
                sys.stdout.write(answers)
            sys.stdout.flush()
            number += text.count("\n")
        cases.finish()
