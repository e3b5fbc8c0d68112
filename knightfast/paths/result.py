"""The result of a path query."""

from collections.abc import Iterator
from typing import Any, overload

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .._core.arguments import Integer, is_integer, show
from .._core.arrays import as_indices, copied, equal, frozen, parts
from .._core.squares import Square, parse_square
from ..board import Board, geometry_of
from ..formats.grids import names
from ..formats.record import Record
from ..pickling import reduced
from ..saving import Saveable


class ShortestPath(Saveable):
    """A shortest or cheapest path, as a sequence of squares. Compared by its board and squares."""

    __slots__ = ("_board", "_cost", "_engine", "_expanded", "_explored", "_squares")

    def __init__(
        self,
        board: Board,
        squares: NDArray[np.int64],
        expanded: int,
        cost: float | None = None,
        explored: NDArray[np.int64] | None = None,
        engine: str | None = None,
    ) -> None:
        self._board = board
        self._squares = frozen(squares)
        self._expanded = expanded
        self._cost = cost
        self._explored = None if explored is None else frozen(explored)
        self._engine = engine

    @property
    def board(self) -> Board:
        return self._board

    @property
    def squares(self) -> NDArray[np.int64]:
        """A read-only `(moves + 1, 2)` array of rows and columns, start first."""
        return self._squares

    @property
    def engine(self) -> str | None:
        """The name of the engine that found it; None if it was unpickled."""
        return self._engine

    @property
    def moves(self) -> int:
        return len(self._squares) - 1

    @property
    def expanded(self) -> int:
        """How many squares the search expanded: 0 where a formula gave the path."""
        return self._expanded

    @property
    def cost(self) -> float:
        """The sum of the costs of its landings; without a terrain, its moves."""
        return self.moves if self._cost is None else self._cost

    @property
    def explored(self) -> NDArray[np.int64] | None:
        """With `trace=True`, a read-only array of the squares expanded, in order."""
        return self._explored

    def __len__(self) -> int:
        return len(self._squares)

    @overload
    def __getitem__(self, key: Integer) -> Square: ...
    @overload
    def __getitem__(self, key: slice | NDArray[np.integer] | list[int]) -> NDArray[np.int64]: ...
    def __getitem__(self, key: object) -> Square | NDArray[np.int64]:
        if isinstance(key, slice):
            return self._squares[key]
        if not (is_integer(key) or isinstance(key, np.ndarray | list)):
            raise TypeError(
                f"a path's index must be an integer, a slice or an array, not {show(key)}"
            )
        found = self._squares[as_indices(key, len(self), f"a path of {len(self):,} squares")]
        return tuple(found.tolist()) if is_integer(key) else found

    def __iter__(self) -> Iterator[Square]:
        for part in parts(self._squares.shape, size=1 << 13):
            yield from zip(*self._squares[part].T.tolist(), strict=True)

    def __contains__(self, square: object) -> bool:
        try:
            return parse_square(self._board.shape, square, "square") in iter(self)
        except (TypeError, ValueError):
            return False

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        wanted = np.dtype(np.int64 if dtype is None else dtype)
        if wanted != np.int64 and copy is False:
            raise ValueError(f"a path's squares are int64, and cannot be {wanted} without a copy")
        return copied(self._squares, wanted) if copy or wanted != np.int64 else self._squares

    def names(self) -> list[str]:
        """The squares' algebraic names."""
        return names(self._squares, self._board.shape)

    def _record(self) -> Record:
        return Record(
            "path",
            geometry_of(self._board),
            self._squares,
            explored=self._explored,
            cost=self._cost,
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ShortestPath):
            return NotImplemented
        return equal(self._squares, other._squares) and self._board == other._board

    def __hash__(self) -> int:
        return hash(self._squares[:: 1 + len(self._squares) // 1024].tobytes())

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(
            ShortestPath, self._board, self._squares, self._expanded, self._cost, self._explored
        )

    def __repr__(self) -> str:
        cost = "" if self._cost is None else f", cost={self._cost:.16g}"
        return f"<ShortestPath from {self[0]} to {self[-1]}, moves={self.moves}{cost}>"
