"""Files that users give: boards, clues, costs, and tours made by any program."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._core.arrays import copied
from ._core.geometry import Geometry
from ._core.pieces import Piece, PieceLike, as_piece
from ._core.squares import Shape, counted
from .board import Board, BoardLike, board_of, geometry_of
from .errors import InvalidTourError, NoPathError
from .formats.decorations import check_nothing_is_lost, is_axis
from .formats.diagrams import Diagram, parse_diagram
from .formats.doubts import parse_table
from .formats.lines import Line
from .formats.lists import Listed, is_list, parse_list, repeats_in
from .formats.tables import EMPTY, Table
from .tours import from_files
from .tours.checking import Numbers, Verdict, check_grid, judge_grid
from .tours.from_files import Moves
from .tours.question import shape_of
from .tours.result import Tour

PathLike: TypeAlias = str | os.PathLike[str]

_OBJECT = re.compile(r'\s*+\{(?!\s*+[-\d{])|[^{]{0,999}\{\s*+"format_version"')  # not C's braces
_NOT_UTF8 = (
    'it is not UTF-8 text; save it as UTF-8 ("CSV UTF-8" in Excel, '
    '"| Out-File -Encoding utf8" in PowerShell)'
)
_NOT_TEXT = dict.fromkeys(
    [".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".pdf"],
    "it is a picture, which is not read; save text or a .npy array. Board.from_mask makes a board "
    "from an image's pixels",
) | dict.fromkeys([".xlsx", ".xls", ".ods"], "it is a workbook, which is not read; save it as CSV")


def name_of(path: PathLike) -> str:
    return "standard input" if path == "-" else os.fspath(path)


@contextmanager
def blaming(path: PathLike) -> Iterator[None]:
    """Put the file's name on any complaint about what it holds."""
    name = name_of(path)
    try:
        yield
    except InvalidTourError as error:
        raise InvalidTourError(f"{name}: {error}", step=error.step) from None
    except NoPathError as error:
        raise NoPathError(f"{name}: {error}") from None
    except UnicodeDecodeError:
        raise ValueError(f"{name}: {_NOT_TEXT.get(Path(name).suffix.lower(), _NOT_UTF8)}") from None
    except (ValueError, TypeError, RecursionError) as error:
        raise ValueError(f"{name}: {error}") from None


def open_text(path: PathLike) -> TextIO:
    """A file, or standard input for "-"."""
    return open(0 if path == "-" else os.fspath(path), encoding="utf-8-sig", closefd=path != "-")


def _text(path: PathLike) -> str:
    with open_text(path) as file:
        text = file.read()
    if "\0" in text:  # as UTF-16 without a BOM has
        raise UnicodeDecodeError("utf-8", b"\0", 0, 1, "not text")
    return text


def _is_npy(path: PathLike) -> bool:
    return Path(path).suffix.lower() == ".npy"


def _mapped(path: PathLike) -> NDArray[Any]:
    """A mapping never unpickles, and allocates nothing on the word of the file's header.

    It must not outlive the reading, since Windows cannot replace a file that is mapped.
    """
    try:
        return np.asarray(np.lib.format.open_memmap(path, mode="r"))
    except OSError as error:
        if error.filename:
            raise
        # Asked to map past the end of a file, Windows says that it lacks the memory.
        raise ValueError("it is not a NumPy array of numbers, or is cut short") from None
    except Exception as error:  # a bad header can fail NumPy's parser in any way
        raise ValueError(f"it is not a NumPy array of numbers, or is cut short ({error})") from None


def _origin(path: PathLike) -> int:
    return 0 if Path(path).suffix.lower() in (".json", ".npy") else counted(0)


def read_marked_board(path: PathLike, leaper: Piece) -> tuple[Board, Diagram]:
    none = np.empty((0, 2), np.intp)
    with blaming(path):
        drawn = Diagram(_mapped(path), none, none) if _is_npy(path) else parse_diagram(_text(path))
        board = Board.from_mask(drawn.blocked, piece=leaper.label, wrap=leaper.wrap)
        return board, drawn._replace(blocked=board.blocked)


def read_board(path: PathLike, *, piece: PieceLike = "knight", wrap: str | None = None) -> Board:
    """A board drawn in a text file, with `.` for free and `#` for blocked, or the like."""
    return read_marked_board(path, as_piece(piece, wrap))[0]


def _check_shape(grid: NDArray[Any], shape: Shape, titles: Sequence[Line] = ()) -> None:
    if grid.shape != shape:
        found = "x".join(map(str, grid.shape))
        left = "".join(f"; line {x.number} was left out as a title or a footer" for x in titles[:2])
        raise ValueError(f"its grid is {found}, but the board is {shape[0]}x{shape[1]}{left}")


def _table(path: PathLike, shape: Shape, is_full: bool = False) -> Table:
    table = parse_table(_text(path), shape, is_full=is_full)
    _check_shape(table.values, shape, table.titles)
    return table


def _move_numbers(table: Table) -> NDArray[Any]:
    """With -1 for every mark."""
    if table.values.dtype.kind != "f":
        return table.values
    values = np.where(np.isfinite(table.values) & (table.values != EMPTY), table.values, -1)
    table.refuse(values != values.round(), "is not a whole number")
    return values.clip(-(2**53), 2**53).astype(np.int64)


def read_clues(
    path: PathLike, shape: Shape, walls: list[NDArray[np.bool_]] | None = None
) -> NDArray[Any]:
    """Counted from 0, with -1 where unknown.

    If some unknowns have a wall's mark and others do not, a mask of the first is added to `walls`.
    """
    with blaming(path):
        if _is_npy(path):
            clues = _mapped(path)
        else:
            table = _table(path, shape)
            clues, is_wall = _move_numbers(table), table.values == np.inf
            if walls is not None and ((clues < _origin(path)) & ~is_wall).any():
                walls.append(is_wall)
        _check_shape(clues, shape)
        if not _origin(path) and np.count_nonzero(clues == 0) > 1:
            raise ValueError("0 is repeated; to count from 1, with 0 for unknown, use --one-based")
        return (
            np.where(clues < 0, clues, clues - 1) if _origin(path) else copied(clues, clues.dtype)
        )


def read_costs(path: PathLike, shape: Shape) -> NDArray[Any]:
    with blaming(path):
        if _is_npy(path):
            costs = _mapped(path)
        else:
            table = _table(path, shape, is_full=True)
            table.refuse(~(table.values >= 0), "is not a cost; inf or '#' marks a blocked square")
            costs = table.values
        _check_shape(costs, shape)
        return copied(costs, costs.dtype)


def _check_ranks(table: Table) -> None:
    """A spreadsheet's a1 is at the top, and a chessboard's at the bottom."""
    is_lettered = any(re.match(r"(?i)\W*a\W+b\b", line.text) for line in table.titles)
    if is_lettered and table.top_label == 1:
        raise ValueError(
            f"line {table.lines[0]}: its labels put a1 at the top, but in a square's name row 1 is "
            "at the bottom; give the start or the end as row,col, or take the labels out"
        )


def _numbers_in(
    text: str, piece: Piece, shape: Shape | None, by_name: bool
) -> Listed | NDArray[Any]:
    if listed := parse_list(text, shape):
        return listed if listed.are_names or is_list(listed.squares, shape) else listed.squares
    is_oblique = not piece.wrap and all(a for a, _ in piece.leaps)  # so it leaves its row
    table = parse_table(text, shape, may_count=(0, 1) in piece.leaps or bool(piece.wrap))
    grid = _move_numbers(table)
    head = grid[:256, :256]
    numbers, cause = head[head > 0], None
    if is_list(grid, shape):
        table.refuse(grid < 0, "is not a row or a column")
        if not (is_oblique and is_axis(grid[:, 0], max(shape or (4,)) + 1)):
            pairs = grid[:, ::-1] if re.match(r"(?i)\W*col(umn)?\W+row\b", text) else grid
            return Listed(pairs, False, table.titles)
        cause = "a numbered run of single numbers"
    elif 1 in grid.shape and is_oblique and len(numbers) > 1:
        cause = "one run of numbers"
    elif len(grid) > 2 and grid[0, 0] > 0 and (grid[:, 0] == grid[0, 0]).all():
        cause = "a table whose rows all begin with one number"
    elif 8 <= len(numbers) <= 2 * repeats_in(numbers):
        cause = "a table in which most numbers repeat"
    if cause:
        raise ValueError(f"line {table.lines[0]}: {cause} is neither a grid nor a list of squares")
    if by_name:
        _check_ranks(table)
    if table.titles:
        rows = shape[0] if shape else -(-int(grid.max()) // grid.shape[1])
        check_nothing_is_lost(table.titles, rows - len(grid))
    return grid


def _claim(
    path: PathLike, moves: Moves, board: Geometry | None, by_name: bool = False
) -> Tour | Numbers:
    """A checked tour; or a grid that fits the board, and is still to be checked."""
    shape = shape_of(board) if board else None
    found = _mapped(path) if _is_npy(path) else _text(path)
    if isinstance(found, str) and _OBJECT.match(found):
        from .formats import documents  # only here, to keep msgspec out of start-up

        document = documents.parse_document(found)
        if (inner := documents.only_list(document)) is None:
            stored = documents.stored_tour(document)
            del found, document  # the text is the largest thing held
            return from_files.from_stored(stored, moves, board)
        found = inner
    piece = moves.settled()
    if isinstance(found, str):
        numbers = _numbers_in(found, piece, shape, by_name)
    else:
        numbers = Listed(found) if is_list(found, shape) else found
    if isinstance(numbers, Listed):
        return from_files.from_list(numbers, piece, board)
    return from_files.with_holes(Numbers(numbers), piece, board, bool(_origin(path)))


def judge_tour(path: PathLike, moves: Moves, board: Geometry | None, by_name: bool) -> Verdict:
    """As `read_tour`, without a copy of a valid grid. `by_name` says that an end must be on a
    square that is given by its name.
    """
    with blaming(path):
        found = _claim(path, moves, board, by_name)
        if isinstance(found, Numbers):
            return judge_grid(found, moves.settled())
        return Verdict(
            shape_of(geometry_of(found.board)), len(found), found.closed, (found[0], found[-1])
        )


def read_tour(
    path: PathLike,
    *,
    piece: "PieceLike | None" = None,
    board: BoardLike = None,
    wrap: str | None = None,
) -> Tour:
    """A checked tour from a grid or a list of squares, in text, JSON or .npy.

    `board` is what it must cover. With no `piece`, or no `wrap`, it is that of a `Board`, or the
    one that a JSON file names, or the knight. Raises `InvalidTourError` if the tour is wrong, and a
    plain `ValueError` if the layout is not understood.
    """
    geometry = None if board is None else geometry_of(board)
    moves = Moves(piece, wrap)
    if isinstance(board, Board):
        moves = Moves(board.piece if piece is None else piece, wrap or board.wrap, is_flat=True)
    leaper = moves.settled()
    with blaming(path):
        found = _claim(path, moves, geometry)
        if isinstance(found, Numbers):
            geometry, source = check_grid(found, leaper)
            return Tour(board_of(geometry), source)
        return found
