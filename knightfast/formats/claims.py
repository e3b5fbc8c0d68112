"""What a text says is a tour, before it is checked: a grid of move numbers, or a list."""

import re
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core.geometry import Leaps
from ..errors import MAX_SIDE
from .clues import check_shape
from .frame import counts, is_axis
from .lexer import Row, rows_of
from .lists import Listed, as_header, has_gap, names_in, only_names, pairs_in, repeats_in
from .tables import find_body, grid_in, stacked, walls_of, whole_numbers


class Numbered(NamedTuple):
    numbers: NDArray[Any]  # with -1 for every mark
    walls: NDArray[np.bool_] | None = None  # where the mark is one that only a hole can have
    a1_on_top: bool = False  # by its labels, as in a spreadsheet


def _aligned(rows: list[Row], board: Leaps) -> NDArray[np.int64] | None:
    """The grid, if its numbers stand in columns, with blanks just where the board has holes."""
    lines = [row for row in rows if set(row.kinds) == {"n"} and not row.block]
    wanted = [(at, np.flatnonzero(~x)) for at, x in enumerate(board.blocked) if not x.all()]
    if [len(row.kinds) for row in lines] != [len(cols) for _, cols in wanted]:
        return None
    grid = np.full(board.blocked.shape, -1)
    starts, ends = set[tuple[int, int]](), set[tuple[int, int]]()
    for row, (at, cols) in zip(lines, wanted, strict=True):
        cells = list(re.finditer(r"\S+", row.text.expandtabs()))
        if len(cells) != len(cols) or not all(re.fullmatch(r"\d{1,10}", x[0]) for x in cells):
            return None
        grid[at, cols] = [int(cell[0]) for cell in cells]
        starts.update(zip(cols.tolist(), (cell.start() for cell in cells), strict=True))
        ends.update(zip(cols.tolist(), (cell.end() for cell in cells), strict=True))
    for edges in starts, ends:
        cols, places = np.array(sorted(edges)).T
        if (np.diff(cols) > 0).all() and (np.diff(places) > 0).all():
            return grid
    return None


def _why_no_grid(grid: NDArray[Any], is_oblique: bool, is_parted: bool) -> str | None:
    """What it is, if it cannot be meant as one grid of move numbers."""
    head = grid[:256, :256]
    numbers = head[head > 0]
    if 1 in grid.shape and is_oblique and len(numbers) > 1:
        return "one run of numbers"
    if len(grid) > 2 and grid[0, 0] > 0 and (grid[:, 0] == grid[0, 0]).all():
        return "a table whose rows all begin with one number"
    if 8 <= len(numbers) <= 2 * repeats_in(numbers):
        return "a table in which most numbers repeat"
    if is_parted and np.count_nonzero(grid == 1) > 1:
        return "a table in parts, more than one of which has a 1,"
    return None


def claim_in(text: str, mover: Leaps, board: Leaps | None) -> Listed | Numbered:
    shape = board.shape if board else None
    is_wide = shape is None and any(x in text and f"{x}{x}1" in text for x in "aA")
    cols = shape[1] if shape else MAX_SIDE if is_wide else 26
    if listed := only_names(text, cols):
        return listed
    rows = rows_of(text, cols)
    numbers = sum(row.block.kinds.size if row.block else row.kinds.count("n") for row in rows)
    if 2 * sum(row.kinds.count("s") for row in rows) > numbers:
        return names_in(rows)
    if board and board.mask is not None and (aligned := _aligned(rows, board)) is not None:
        return Numbered(aligned)
    frame = find_body([*map(as_header, rows[:100]), *rows[100:]])
    table = stacked(frame.body)
    is_oblique = not mover.wrap and all(a for a, _ in mover.piece.leaps)  # so it leaves its row
    if listed := pairs_in(frame, table, shape):
        if is_oblique and counts(listed.squares[:, 0], max(shape or (4,)) + 1):
            raise frame.body[0].fault("a numbered run of single numbers is no list of squares")
        return listed
    grid = grid_in(frame, table, shape, "a tour")
    walls, moves = walls_of(grid), whole_numbers(grid)
    is_parted = moves.shape != shape and (has_gap(grid.lines) or shape is not None)
    if cause := _why_no_grid(moves, is_oblique, is_parted):
        raise ValueError(
            f"line {grid.lines[0]}: {cause} is neither a grid nor a list of squares; keep only one"
        )
    if (
        shape
        and moves.shape != shape
        and (moves.max() > moves.size or repeats_in(moves[moves > 0]))
    ):
        check_shape(moves, shape)  # it is no tour of another board, so it is not understood
    heads = [*frame.margins, frame.body[0], frame.body[-1]]
    is_lettered = any("l" in row.kinds and is_axis(row, moves.shape[1]) for row in heads)
    labels = table.values[np.isin(table.lines, grid.lines)][:, [0, -1]].T
    is_downward = (
        any(counts(x) and x[0] == 1 for x in labels) and table.kinds.shape[1] > moves.shape[1]
    )
    return Numbered(moves, walls, is_lettered and is_downward)
