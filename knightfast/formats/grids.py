"""Grids of numbers as text, a bounded chunk at a time."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import parts
from .._core.squares import Shape, ranks_of
from .._kernels.text import spelling
from .record import Grid

_CHUNK = 1 << 16  # cells
STAR = -2  # stands for a blocked square, since -1 is one that was not reached


def chunks(grid: Grid) -> Iterator[tuple[NDArray[Any], bool]]:
    """Bands of rows, or parts of a very long row, in order; and whether each ends its rows."""
    for part in parts(grid.shape, size=_CHUNK):
        yield grid[part], part[1].stop == grid.shape[1]


def named(squares: Grid, shape: Shape | None) -> Iterator[str]:
    """The algebraic names of many squares, a batch at a time, with spaces between."""
    for chunk, _ in chunks(squares):
        yield spelling.names(chunk.astype(np.int64), ranks_of(shape))


def names(squares: Grid, shape: Shape | None) -> list[str]:
    found = []
    for batch in named(squares, shape):
        found += batch.split()
    return found


def cell_width(largest: int) -> int:
    return max(3, len(str(largest)) + 1)


def spelt(cost: float) -> str:
    return repr(cost).removesuffix(".0")


def formatted(
    chunk: NDArray[Any], width: int, between: str, end: str, star: int | None = None
) -> str:
    """Each row's cells, flush right, with `*` for the number `star`. Floats read back exactly."""
    if chunk.dtype.kind != "f":
        cells = chunk.astype(np.int64, copy=False)
        return spelling.rows(cells, width, between.encode(), end.encode(), star)
    rows = (["*" if cost == star else spelt(cost) for cost in row] for row in chunk.tolist())
    return "".join(between.join(cell.rjust(width) for cell in row) + end for row in rows)


def abbreviated(grid: Grid, largest: int, blocked: NDArray[np.bool_]) -> str:
    """A grid for printing. A large one keeps only its corners, under NumPy's print options."""
    options = np.get_printoptions()
    kept, width = options["edgeitems"], cell_width(largest)
    large = grid.shape[0] * grid.shape[1] > options["threshold"]
    row_parts, col_parts = (
        [slice(kept), slice(side - kept, side)] if large and side > 2 * kept else [slice(None)]
        for side in grid.shape
    )
    bands = []
    for rows in row_parts:
        cells = (np.where(blocked[rows, cols], STAR, grid[rows, cols]) for cols in col_parts)
        texts = [formatted(some, width, "", "\n", STAR) for some in cells]
        lines = zip(*map(str.splitlines, texts), strict=True)
        bands.append("\n".join(map(" ...".join, lines)))
    return f"\n{'...':>{width}}\n".join(bands)
