"""The terrain that users hold: a board whose squares cost something to land on."""

import zlib
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._core.arrays import as_grid, equal, first_where, frozen, parts
from .._core.geometry import as_geometry
from .._core.pieces import PieceLike
from .._core.squares import describe
from ..board import Board, board_of, geometry_of
from ..errors import check_storage
from ..pickling import reduced
from .costs import MOST_COST, Costs

TerrainLike: TypeAlias = "Terrain | ArrayLike"


def _as_costs(given: ArrayLike) -> NDArray[np.float64]:
    if isinstance(given, str):
        raise ValueError("costs must be a 2-D array; np.loadtxt reads one from a file")
    cells = as_grid(given, "costs")
    if cells.ndim != 2 or cells.size == 0:
        raise ValueError(f"costs must be a 2-D array of numbers, not one of shape {cells.shape}")
    if cells.dtype.kind == "b":
        raise TypeError(
            "costs must hold numbers, not booleans; for a mask of walls, pass "
            "np.where(mask, np.inf, 1), or use shortest_path on Board.from_mask(mask)"
        )
    if cells.dtype.kind not in "iuf":
        raise TypeError(f"costs must hold real numbers, not {cells.dtype}")
    check_storage(cells.size, "a terrain", "use a smaller one")
    costs = np.empty(cells.shape)
    for part in parts(cells.shape, size=1 << 16):
        some = costs[part]
        np.add(np.asarray(cells[part]), 0.0, out=some, dtype=float, casting="unsafe")  # never -0.0
        if isinstance(cells, np.ma.MaskedArray):
            some[np.ma.getmaskarray(cells[part])] = np.inf

    def is_bad(part: tuple[slice, ...]) -> NDArray[np.bool_]:
        some: NDArray[np.float64] = costs[part]
        return np.asarray(~(some >= 0) | ((some > MOST_COST) & (some != np.inf)))

    if (bad := first_where(is_bad, costs.shape)) is not None:
        row, col = bad
        name = describe((len(cells), cells.shape[1]), (row, col))
        raise ValueError(
            f"the cost of {name} is {costs[row, col]}; "
            f"a cost must be from 0 to {MOST_COST:g}, or inf for a blocked square"
        )
    costs.setflags(write=False)
    return costs


class Terrain:
    """A copy of the cost of landing on each square: 0 or more, and `inf` or masked where blocked.

    Immutable, compared by value, and safe to share between threads.

    >>> Terrain([[1, 2, 1], [1, float("inf"), 9]]).board
    <Board (2, 3), 1 blocked>
    """

    __slots__ = ("__weakref__", "_board", "_costs")

    def __init__(
        self, costs: ArrayLike, *, piece: PieceLike = "knight", wrap: str | None = None
    ) -> None:
        cells = _as_costs(costs)
        mask = np.empty(cells.shape, np.bool_)
        for part in parts(cells.shape):
            np.equal(cells[part], np.inf, out=mask[part])
        geometry = as_geometry((len(cells), cells.shape[1]), piece, wrap, mask)
        self._board, self._costs = board_of(geometry), Costs(cells)

    @property
    def costs(self) -> NDArray[np.float64]:
        """A read-only array."""
        return frozen(self._costs.grid)

    @property
    def board(self) -> Board:
        """The same squares and piece, without the costs."""
        return self._board

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Terrain):
            return NotImplemented
        return self._board == other._board and equal(self.costs, other.costs)

    def __hash__(self) -> int:
        sample = self.costs.reshape(-1)[:: 1 + self.costs.size // 4096]
        return hash((self._board.shape, self._board.piece, zlib.crc32(sample.tobytes())))

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(
            _unpickle, self._costs.grid, self._board.piece, *filter(None, [self._board.wrap])
        )

    def __repr__(self) -> str:
        geometry = geometry_of(self._board)
        piece = geometry.keywords
        return f"<Terrain {geometry.shape}{piece}, {self.costs.size - geometry.free:,} blocked>"


def _unpickle(costs: NDArray[np.float64], piece: PieceLike, wrap: str | None = None) -> Terrain:
    return Terrain(costs, piece=piece, wrap=wrap)


def parts_of(terrain: TerrainLike) -> tuple[Board, Costs]:
    if isinstance(terrain, Board):
        raise TypeError("terrain must be a Terrain or an array of costs; a Board has no costs")
    found = terrain if isinstance(terrain, Terrain) else Terrain(terrain)
    return found._board, found._costs
