"""A board or a result as plain arrays: all that files and pictures know of it."""

from typing import Any, Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from .._core import arrays
from .._core.geometry import Leaps
from .._core.squares import Shape, Square


class Grid(Protocol):
    """A 2-D array, or something that computes the parts of one that are sliced from it."""

    @property
    def shape(self) -> tuple[int, ...]: ...
    def __getitem__(self, key: Any, /) -> Any: ...


class _Part:
    """A rectangle of a grid."""

    def __init__(self, grid: Grid, corner: Square, shape: Shape) -> None:
        self.grid, self.corner, self.shape = grid, corner, shape

    def __getitem__(self, key: tuple[slice, slice]) -> Any:
        spans = zip(self.corner, self.shape, key, strict=True)
        rows, cols = (range(first, first + side)[span] for first, side, span in spans)
        return self.grid[rows.start : rows.stop, cols.start : cols.stop]


class Record(NamedTuple):
    kind: Literal["board", "path", "tour", "walk", "map"]
    geometry: Leaps
    squares: Grid = np.empty((0, 2), np.int64)  # in order; a search that failed has none
    grid: Grid = np.empty((0, 0), np.int64)  # move numbers, or a map's values
    closed: bool = False
    explored: NDArray[np.int64] | None = None  # by a path's search, in order
    cost: float | None = None  # of a path on a terrain

    @property
    def has_costs(self) -> bool:
        """Whether it is a map of real numbers, with infinity where out of reach."""
        return self.kind == "map" and bool(self.grid[:1, :1].dtype.kind == "f")

    def largest(self) -> int:
        """The largest number in its grid, or in a path's squares."""
        if self.kind in ("tour", "walk"):
            return self.squares.shape[0] - 1
        return arrays.largest((self.squares if self.kind == "path" else self.grid)[:])

    def within(self, corner: Square, shape: Shape) -> "Record":
        """Its grid and its board, cut down to a rectangle."""
        mask = self.geometry.mask
        if mask is not None:
            mask = arrays.copied(_Part(mask, corner, shape)[:, :], np.bool_)
        return self._replace(
            geometry=self.geometry.on(shape, mask), grid=_Part(self.grid, corner, shape)
        )
