"""A puzzle as it is printed, with numbers from 1. docs/files.md has the format."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core.geometry import Leaps
from .._core.pieces import PieceLike
from .._core.squares import Shape
from .clues import Clues, check_shape, without_stand_ins
from .lexer import Table, rows_of
from .tables import WALLS, find_body, grid_in, stacked, walls_of, whole_numbers

_TITLE = re.compile(
    r"""^\W*knightfast[ ]puzzle (?: \W+size\W+(?P<rows>\d{1,9})[x×](?P<cols>\d{1,9})
    \W+piece\W+(?P<piece>\w[^\n]{0,400}?) \W+wrap\W+(?P<wrap>\w+) )? .*""".replace(
        r"\W", r"[^\w\n]"
    ),
    re.I | re.M | re.X,
)
_BARE_RULE = re.compile(r"^[ \t]*+(?:[-_]{3,4}[ \t]++)++[-_]{3,4}[ \t]*+$", re.M)
_PLAINLY = "write '#' for a hole, and '.' for an unknown number"


class Title(NamedTuple):
    shape: Shape | None = None
    piece: "PieceLike | None" = None
    wrap: str | None = None


def lines_of(geometry: Leaps, clues: NDArray[np.int32], kind: str) -> Iterator[str]:
    """As .txt or .csv. The title has no comma, so that it is one cell."""
    label, (rows, cols) = geometry.piece.label, clues.shape
    leaps = " + ".join(f"{a}/{b}" for a, b in geometry.piece.leaps)
    piece, wrap = label if isinstance(label, str) else leaps, geometry.wrap or "none"
    yield f"knightfast puzzle - size: {rows}x{cols} - piece: {piece} - wrap: {wrap}"
    width, between = (0, ",") if kind == ".csv" else (1 + max(len(str(geometry.free)), 2), "")
    for numbers, holes in zip(clues, geometry.blocked, strict=True):
        cells = np.where(holes, "#", np.where(numbers < 0, ".", (numbers + 1).astype(str)))
        yield between.join(cell.rjust(width) for cell in cells.tolist())


def _title(text: str) -> tuple[Title, int]:
    """What our own title says, and the number of its line; or nothing, and 0."""
    titles = list(_TITLE.finditer(text))
    if not titles:
        return Title(), 0
    found, line = titles[-1], 1 + text.count("\n", 0, titles[-1].start())
    if len(titles) > 1:
        raise ValueError(f"line {line}: there is more than one puzzle; keep one to a file")
    if not found["wrap"]:
        example = "knightfast puzzle - size: 8x8 - piece: knight - wrap: none"
        raise ValueError(f"line {line}: the title must be like {example!r}, or be left out")
    leaps = [(int(a), int(b)) for a, b in re.findall(r"(\d+)[/,] ?(\d+)", found["piece"])]
    wrap = found["wrap"].lower()
    shape = int(found["rows"]), int(found["cols"])
    return Title(shape, leaps or found["piece"], None if wrap == "none" else wrap), line


def _is_complete(grid: Table) -> bool:
    """Whether its last number is the number of its squares, which settles what is a square."""
    is_wall = grid.are(WALLS)
    return bool(grid.values[grid.are("n")].max(initial=0) == np.count_nonzero(~is_wall))


def _grid(text: str, title: Title, title_line: int) -> Table:
    try:
        frame = find_body([row for row in rows_of(text) if row.number != title_line])
    except ValueError as error:
        if "rows equal" in str(error):
            error.args = (f"{error}; outside a puzzle's shape, write '#' for each cell",)
        raise
    table = stacked(frame.body)
    shape = title.shape
    if shape is None and table.are("e").any() and _is_complete(table):
        shape = len(table.lines), table.kinds.shape[1]
    grid = grid_in(frame, table, shape, "a puzzle")
    if shape:
        check_shape(grid.values, shape)
    elif not _is_complete(grid):
        may_be_rows = any("e" in row.kinds and "n" in row.kinds for row in frame.margins)
        if grid.are("e").any() and (may_be_rows or grid.kinds.shape != table.kinds.shape):
            raise ValueError(f"its empty cells may be squares, or only padding; {_PLAINLY}")
        if grid.are("=").any() and (rule := _BARE_RULE.search(text)):
            line = 1 + text.count("\n", 0, rule.start())
            raise ValueError(f"line {line}: it may be a row, or only a rule; {_PLAINLY}")
    return grid


def _check_one_blank(grid: Table, numbers: NDArray[Any], walls: NDArray[np.bool_]) -> None:
    """Where two marks stand for no number, some programs mean a hole by one of them."""
    is_number = grid.are("n")
    marks = {
        "'.'": grid.are("."),
        "a dash": grid.are("-="),
        "an empty cell": grid.are("e"),
        "0": is_number & (numbers == 0),
        "-1": is_number & (numbers == -1),
    }
    used = [name for name, cells in marks.items() if cells.any()]
    if numbers.max() == np.count_nonzero(~walls):
        return
    if len(used) > 1:
        note = ", and count from 1" if "0" in used else ""
        raise ValueError(
            f"it has both {used[0]} and {used[1]}, and either may be a hole; {_PLAINLY}{note}"
        )
    if used == ["-1"] and numbers.max() == np.count_nonzero(numbers > 0):
        raise ValueError(f"-1 may be a hole or an unknown number; {_PLAINLY}")


def puzzle_in(text: str) -> tuple[Clues, Title]:
    title, title_line = _title(text)
    grid = _grid(text, title, title_line)
    numbers, walls = whole_numbers(grid), walls_of(grid)
    grid.refuse(grid.are("i") | (numbers < -1), "is no move's number")
    walls = without_stand_ins(grid, numbers, 1, walls, np.zeros_like(walls))
    _check_one_blank(grid, numbers, walls)
    return Clues(np.maximum(numbers, 0) - 1, walls), title
