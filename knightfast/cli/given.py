"""From arguments as typed to boards, squares and conditions."""

import re
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

import numpy as np

from .. import files
from .._core.arguments import show
from .._core.geometry import Leaps
from .._core.squares import Square, counted
from ..board import Board, board_of, geometry_of
from ..drawing.look import Window
from ..errors import MAX_SIDE, NoPathError, NoTourError
from ..formats.diagrams import Diagram
from ..formats.frame import is_remark
from ..formats.lexer import ARROW, lexed
from ..paths.terrain import Terrain
from ..tours.from_files import Moves
from ..tours.question import shape_of

Typed: TypeAlias = str | Square

_SIZE = re.compile(r"\s*(-?\d{1,40})(?:\s*[x×]\s*(-?\d{1,40}))?\s*", re.IGNORECASE)
_TWO = r"\(?\s*(-?\d{1,40})(?:\s*[,;]\s*|\s+)(-?\d{1,40})\s*\)?"
_WALLED = re.compile("is blocked|no free square")
ONES = "in the board's file, 1 was read as a wall, and 0 as a free square"
_PAIR = re.compile(rf"\s*{_TWO}\s*")
_STEP = re.compile(rf"{_TWO}|[a-z]+\d+", re.IGNORECASE)


def square(text: str) -> Typed:
    match = _PAIR.fullmatch(text)
    return (int(match[1]) - counted(0), int(match[2]) - counted(0)) if match else text


def window(text: str | None) -> Window | None:
    """Rows and columns as Python slices them. Counted from 1, each range takes in its end."""
    if text is None:
        return None
    span = r"\s*(-?\d{1,20})?\s*:\s*(-?\d{1,20})?\s*"
    if not (match := re.fullmatch(rf"[(\[]?{span},{span}[)\]]?", text)):
        raise ValueError(f"--window must be rows and columns, like 0:20,-20:, not {text!r}")
    top, bottom, left, right = (None if end is None else int(end) for end in match.groups())
    top, left = (first - counted(0) if first and first > 0 else first for first in (top, left))
    return slice(top, bottom), slice(left, right)


def moves(arguments: Namespace) -> Moves:
    if arguments.piece is None:
        return Moves(None, arguments.wrap)
    words = [(_PAIR.fullmatch(word), word.strip()) for word in arguments.piece.split("+")]
    return Moves(
        [(int(leap[1]), int(leap[2])) if leap else word for leap, word in words], arguments.wrap
    )


def _marked_board(arguments: Namespace) -> tuple[Board, Diagram | None]:
    text, mover = arguments.board, moves(arguments).settled()
    if size := _SIZE.fullmatch(text):
        return Board(
            (int(size[1]), int(size[2] or size[1])), piece=mover.piece.label, wrap=mover.wrap
        ), None
    try:
        return files.read_marked_board(text, mover)
    except (FileNotFoundError, IsADirectoryError):
        if text.lower() == "inf":
            return Board(None, piece=mover.piece.label, wrap=mover.wrap), None
        raise ValueError(
            f"the board {text!r} is neither a size, like 8 or 5x8, nor a file"
        ) from None


@contextmanager
def board(arguments: Namespace, for_paths: bool = False) -> Iterator[tuple[Board, Diagram | None]]:
    """The board, and its file's marks. Some programs mean the opposite by 0 and 1, so where those
    leave no answer, the message says how they were read.
    """
    if for_paths and files.is_picture(arguments.board):
        raise ValueError(
            f"{arguments.board}: a picture is a board only for tours, where dark squares are free; "
            "for a maze, use Board.from_mask on its pixels, or save it as text"
        )
    found, drawn = _marked_board(arguments)
    try:
        yield found, drawn
    except (NoPathError, NoTourError, ValueError) as error:
        is_about_walls = not isinstance(error, ValueError) or _WALLED.search(str(error))
        if drawn and drawn.has_ones and is_about_walls:
            error.args = (f"{error}; {ONES}",)
        raise


def inputs(arguments: Namespace) -> list[str]:
    """The files that a command reads, with "-" for standard input."""
    options = vars(arguments)
    names = [options[name] for name in ("costs", "clues", "file") if options.get(name) is not None]
    if "board" in options and not _SIZE.fullmatch(arguments.board):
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
            for row in lexed(line, number, MAX_SIDE):
                cells = " ".join(row.having("ns"))
                if row.kinds.replace("e", "") in ("nn", "s"):
                    return square(cells)
                if not (
                    is_remark(row, "s", 1) and is_remark(row, "n", 3) and "nn" not in row.kinds
                ):
                    raise row.fault(f"expected 'row col', not {show(line.strip())}")
        raise ValueError("expected a line with 'row col', but there is none")


def _prefix(text: str) -> list[Typed]:
    if re.sub(rf"{ARROW}|[\s,;\[\]-]", "", _STEP.sub(" ", text)):
        raise ValueError(f"--prefix must be squares, like 'a1 b3' or '7,0 5,1', not {show(text)}")
    return [square(step[0]) for step in _STEP.finditer(text)]


def question(arguments: Namespace, on: Board) -> tuple[Board, dict[str, Any]]:
    """The board with the holes that its clues mark, and the keywords of `tour` and `count`."""
    geometry, clues = geometry_of(on), None
    if arguments.zero_based and arguments.one_based:
        raise ValueError("--zero-based and --one-based disagree; give one")
    if arguments.clues is not None:
        first = 1 if arguments.one_based else 0 if arguments.zero_based else None
        clues, holes = files.read_clues(arguments.clues, geometry, first)
        on = board_of(Leaps(shape_of(geometry), geometry.piece, np.array(holes)))
    keywords = {
        "start": square_or_input(arguments.start),
        "end": square_or_input(arguments.end),
        "closed": arguments.closed,
        "prefix": _prefix(arguments.prefix or "") or None,
        "clues": clues,
        "symmetry": arguments.symmetry,
    }
    given = {name: value for name, value in keywords.items() if value is not None}
    return on, given | {"timeout": arguments.timeout}
