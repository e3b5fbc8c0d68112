"""A tour that is held in full, as its grid of move numbers."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import copied, filled, parts, where
from .._core.squares import Shape, Square
from .._kernels.tours import numbering
from ..pickling import reduced

_SOON_LISTED = 1 << 16  # squares


def _as_slice(span: range) -> slice:
    return slice(span.start, span.stop if span.stop >= 0 else None, span.step) if span else slice(0)


class Stored:
    """It answers as `Constructed` does. The list of squares is made when first needed."""

    __slots__ = ("_grid", "_size", "_squares")

    def __init__(
        self, grid: NDArray[np.int32], size: int, squares: NDArray[np.int32] | None = None
    ) -> None:
        self._grid = grid
        self._size = size
        self._squares = squares

    @classmethod
    def from_order(cls, shape: Shape, order: NDArray[np.integer]) -> "Stored":
        """From squares that are known to be a tour."""
        squares, grid = copied(order, np.int32), filled(shape, -1)
        numbering.number_squares(squares, grid, -1)
        return cls(grid, len(squares), squares)

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(Stored, self._grid, self._size)

    def _all_squares(self) -> NDArray[np.int32]:
        if self._squares is None:
            squares = filled((self._size, 2), -1)
            numbering.list_squares(self._grid, squares)
            self._squares = squares
        return self._squares

    def square(self, number: int) -> Square:
        if self._squares is None and self._size > _SOON_LISTED and number in (0, self._size - 1):
            grid = self._grid  # a look for one end spares the list, which is twice its size
            row, col = next(where(lambda part: grid[part] == number, grid.shape))
            return row, col
        row, col = self._all_squares()[number].tolist()
        return row, col

    def number(self, square: Square) -> int:
        return self._grid.item(square)

    def squares(self, numbers: range) -> NDArray[np.int32]:
        return self._all_squares()[_as_slice(numbers)]

    def grid(self) -> NDArray[np.int32]:
        return self._grid

    def fill(self, out: NDArray[np.integer], top: int) -> None:
        for part in parts(out.shape):
            out[part] = self._grid[top:][part]

    def squares_at(self, numbers: NDArray[np.int64]) -> NDArray[np.int32]:
        return self._all_squares().take(numbers, axis=0)

    def numbers_at(self, rows: NDArray[np.int64], cols: NDArray[np.int64]) -> NDArray[np.integer]:
        return self._grid[rows, cols]

    def window(self, rows: range, cols: range) -> NDArray[np.int64]:
        return copied(self._grid[_as_slice(rows), _as_slice(cols)], np.int64)
