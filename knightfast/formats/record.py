"""A board or a result as plain arrays: all that files and pictures know of it."""

from typing import Any, Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from .._core import arrays
from .._core.geometry import Leaps


class Grid(Protocol):
    """A 2-D array, or something that computes the parts of one that are sliced from it."""

    @property
    def shape(self) -> tuple[int, ...]: ...
    def __getitem__(self, key: Any, /) -> Any: ...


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
