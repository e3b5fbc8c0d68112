"""From arguments as typed to boards, squares and conditions."""

import re
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import files
from .._core.arguments import show
from .._core.squares import Square, counted
from ..board import Board, geometry_of
from ..errors import NoTourError
from ..formats.diagrams import Diagram
from ..formats.lines import WORD, cells_of, unquoted
from ..formats.lists import ARROW
from ..paths.terrain import Terrain
from ..tours.from_files import Moves
from ..tours.question import shape_of
from .status import Status, complain

Typed: TypeAlias = str | Square

_SIZE = re.compile(r"\s*(-?\d{1,40})(?:\s*[x×]\s*(-?\d{1,40}))?\s*", re.IGNORECASE)
_TWO = r"\(?\s*(-?\d{1,40})(?:\s*[,;]\s*|\s+)(-?\d{1,40})\s*\)?"
_NO_HOLE = (
    "a wall's mark among the clues is an unknown number; to make it a hole, give a file that draws "
    "the board in place of its size"
)
_PAIR = re.compile(rf"\s*{_TWO}\s*")
_STEP = re.compile(rf"{_TWO}|[a-z]+\d+", re.IGNORECASE)


def square(text: str) -> Typed:
    match = _PAIR.fullmatch(text)
    return (int(match[1]) - counted(0), int(match[2]) - counted(0)) if match else text


def moves(arguments: Namespace) -> Moves:
    if arguments.piece is None:
        return Moves(None, arguments.wrap)
    words = [(_PAIR.fullmatch(word), word.strip()) for word in arguments.piece.split("+")]
    return Moves(
        [(int(leap[1]), int(leap[2])) if leap else word for leap, word in words], arguments.wrap
    )


def marked_board(arguments: Namespace) -> tuple[Board, Diagram | None]:
    text, piece = arguments.board, moves(arguments).settled()
    if size := _SIZE.fullmatch(text):
        return Board(
            (int(size[1]), int(size[2] or size[1])), piece=piece.label, wrap=piece.wrap
        ), None
    try:
        return files.read_marked_board(text, piece)
    except (FileNotFoundError, IsADirectoryError):
        if text.lower() == "inf":
            return Board(None, piece=piece.label, wrap=piece.wrap), None
        raise ValueError(
            f"the board {text!r} is neither a size, like 8 or 5x8, nor a file"
        ) from None


def board(arguments: Namespace) -> Board:
    return marked_board(arguments)[0]


def inputs(arguments: Namespace) -> list[str]:
    """The files that a command reads, with "-" for standard input."""
    options = vars(arguments)
    names = [options[name] for name in ("costs", "clues") if options.get(name) is not None]
    if not _SIZE.fullmatch(arguments.board):
        names.append(arguments.board)
    if "-" in (options.get("start"), options.get("end")):
        names.append("-")
    return names


def ends(typed: list[str | None], drawn: Diagram | None) -> list[Any]:
    """The start, and the goal if two are wanted. The board's marks stand for those left out."""
    marks: list[Any] = [drawn.starts, drawn.goals] if drawn else [(), ()]
    if len(typed) == 2 and typed[1] is None and len(marks[0]) and not len(marks[1]):
        typed = typed[::-1]
    for text, marked, name in zip(
        typed, marks, ("START (S or K)", "GOAL (E, G or H)"), strict=False
    ):
        if text is None and not len(marked):
            raise ValueError(f"{name} is needed, since the board does not mark one")
    return [x if text is None else square(text) for text, x in zip(typed, marks, strict=False)]


def terrain(path: str, on: Board) -> Terrain:
    if on.shape is None:
        raise ValueError("--costs needs a board with edges")
    costs = files.read_costs(path, on.shape)
    with files.blaming(path):
        return Terrain(np.ma.masked_array(costs, on.blocked), piece=on.piece, wrap=on.wrap)


def square_or_input(text: str | None) -> Typed | None:
    if text != "-":
        return None if text is None else square(text)
    with files.blaming("-"), files.open_text("-") as file:
        for number, line in enumerate(file, 1):
            cells = " ".join(cells_of(unquoted(line))).strip()
            if _PAIR.fullmatch(cells) or re.fullmatch(r"[a-zA-Z]+\d+", cells):
                return square(cells)
            if cells and (_STEP.search(cells) or not WORD.search(cells)):
                raise ValueError(f"line {number}: expected 'row col', not {show(cells)}")
        raise ValueError("expected a line with 'row col', but there is none")


def _prefix(text: str) -> list[Typed]:
    if re.sub(rf"{ARROW}|[\s,;\[\]-]", "", _STEP.sub(" ", text)):
        raise ValueError(f"--prefix must be squares, like 'a1 b3' or '7,0 5,1', not {show(text)}")
    return [square(step[0]) for step in _STEP.finditer(text)]


@contextmanager
def question(arguments: Namespace, on: Board) -> Iterator[dict[str, Any]]:
    """The keywords that `tour` and `count` share, where they are given.

    If the clues seem to mark holes that the board lacks, the answer comes with a note.
    """
    shape, clues = shape_of(geometry_of(on)), arguments.clues
    walls: list[NDArray[np.bool_]] = []
    keywords = {
        "start": square_or_input(arguments.start),
        "end": square_or_input(arguments.end),
        "closed": arguments.closed,
        "prefix": _prefix(arguments.prefix or "") or None,
        "clues": None if clues is None else files.read_clues(clues, shape, walls),
        "symmetry": arguments.symmetry,
    }
    given = {name: value for name, value in keywords.items() if value is not None}
    is_doubtful = any((is_wall & ~on.blocked).any() for is_wall in walls)
    try:
        yield given | {"timeout": arguments.timeout}
    except NoTourError as error:
        raise NoTourError(f"{error}; {_NO_HOLE}" if is_doubtful else str(error)) from None
    if is_doubtful:
        complain(Status.DONE, _NO_HOLE)
