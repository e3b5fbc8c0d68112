"""A picture of a map that a user holds as a plain array."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from .._core.arrays import as_grid, is_masked
from ..board import BoardLike, geometry_of
from ..drawing import plotted
from ..drawing.look import Look
from ..formats.record import Record
from .terrain import Terrain

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plot_map(board: "BoardLike | Terrain", values: ArrayLike, ax: "Axes | None" = None) -> "Axes":
    """Draw a distance map or a cost map on matplotlib axes, or on new ones, and return them.

    A value that is negative, infinite, NaN or masked is out of reach, and is left uncoloured.
    """
    geometry = geometry_of(board.board if isinstance(board, Terrain) else board)
    grid = as_grid(values, "values")
    if grid.shape != geometry.shape:
        raise ValueError(f"values must have the board's shape {geometry.shape}, not {grid.shape}")
    if grid.dtype.kind not in "iuf":
        raise TypeError(f"values must hold real numbers, not {grid.dtype}")
    if is_masked(grid):
        grid = np.where(np.ma.getmaskarray(grid), np.int8(-1), grid)
    return plotted(Record("map", geometry, grid=np.asarray(grid)), Look(), ax)
