"""The tour that users hold."""

from collections.abc import Iterator
from typing import Any, Self, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from .._core.arguments import Integer, is_integer, show
from .._core.arrays import as_indices, copied, frozen, parts
from .._core.geometry import as_geometry
from .._core.pieces import PieceLike
from .._core.squares import Square, SquaresLike, is_one_square
from .._core.stopping import run_tasks, thread_count
from ..board import Board, BoardLike, as_board, board_of, geometry_of
from ..errors import check_storage
from ..formats.grids import abbreviated, names
from ..formats.record import Record
from ..pickling import reduced
from ..saving import Saveable
from . import checking
from .construct import Constructed
from .lazy_grid import LazyGrid
from .question import shape_of
from .stored import Stored

_Numbers: TypeAlias = NDArray[np.integer] | list[int]

_BATCH = 4096  # squares computed at a time while iterating
_USE_LAZY = "use .lazy_grid[r0:r1, c0:c1], t[k] or t.index(square), which compute only a part"


def _check_out(out: object, shape: tuple[int, int], size: int) -> None:
    if not isinstance(out, np.ndarray):
        raise TypeError(f"out must be a NumPy array, not {show(out)}")
    if out.dtype not in (np.int32, np.int64):
        raise TypeError(f"out must hold int32 or int64, in this machine's order, not {out.dtype}")
    if out.shape != shape:
        raise ValueError(f"out must have the board's shape {shape}, not {out.shape}")
    if not (out.flags.c_contiguous and out.flags.aligned and out.flags.writeable):
        raise ValueError("out must be C-contiguous, aligned and writable")
    if size - 1 > np.iinfo(out.dtype).max:
        raise ValueError(f"out must hold int64, since the move numbers reach {size - 1:,}")


class Tour(Saveable):
    """A visit to every free square of a board, as a sequence of `(row, col)` squares.

    Get one from `tour`, `all_tours`, `Tour.from_grid` or `Tour.from_squares`. It is immutable,
    compared by value and picklable.
    """

    __slots__ = ("_board", "_engine", "_geometry", "_grid", "_source", "_squares")

    def __init__(
        self, board: Board, source: Constructed | Stored, engine: str | None = None
    ) -> None:
        self._board = board
        self._engine = engine
        self._geometry = geometry_of(board)
        self._source = source
        self._grid: NDArray[np.int32] | None = None
        self._squares: NDArray[np.int32] | None = None

    @classmethod
    def from_grid(
        cls, grid: ArrayLike, *, piece: PieceLike = "knight", wrap: str | None = None
    ) -> Self:
        """Check a grid of move numbers, from 0 or from 1, with -1 or a mask where blocked.

        Raises `InvalidTourError`, which names the first fault. It takes linear time.

        >>> Tour.from_grid([[1, 4, 7], [6, -1, 2], [3, 8, 5]]).closed
        True
        """
        geometry, source = checking.check_grid(
            checking.Numbers(grid), as_geometry(None, piece, wrap)
        )
        return cls(board_of(geometry), source)

    @classmethod
    def from_squares(cls, board: BoardLike, squares: SquaresLike) -> Self:
        """Check a sequence of squares, as `from_grid` checks a grid."""
        board = as_board(board)
        return cls(board, checking.check_squares(geometry_of(board), squares))

    @property
    def board(self) -> Board:
        return self._board

    @property
    def engine(self) -> str | None:
        """The name of the engine that found it; None if it was read, checked or unpickled."""
        return self._engine

    @property
    def closed(self) -> bool:
        """Whether it has at least 3 squares, and its last is one move from its first."""
        return len(self) >= 3 and self._geometry.joins(self[0], self[-1])

    @property
    def grid(self) -> NDArray[np.int32]:
        """A read-only array of each square's move number, from 0; -1 where blocked."""
        if self._grid is None:
            if type(self._source) is not Stored:
                check_storage(self._geometry.free, "the whole grid", _USE_LAZY)
            self._grid = frozen(self._source.grid())
        return self._grid

    @property
    def squares(self) -> NDArray[np.int32]:
        """A read-only `(len(tour), 2)` array of rows and columns, in visiting order."""
        if self._squares is None:
            self._squares = self[:]
        return self._squares

    @property
    def lazy_grid(self) -> LazyGrid:
        """The grid as an int64 array-like that computes only the cells asked for."""
        return LazyGrid(self._source, shape_of(self._geometry))

    def names(self) -> list[str]:
        """The squares' algebraic names, in visiting order."""
        check_storage(len(self), "the list of names", _USE_LAZY)
        return names(_Squares(self), self._board.shape)

    def to_array(
        self, out: NDArray[np.integer] | None = None, *, workers: int = 1
    ) -> NDArray[np.integer]:
        """The grid as a writable array: a new one, or `out`, which may be a memory map.

        `out` is a C-contiguous int32 or int64 array of the board's shape.

        >>> import numpy as np
        >>> ring = Tour.from_grid([[1, 4, 7], [6, -1, 2], [3, 8, 5]])
        >>> print(ring.to_array(np.empty((3, 3), np.int64)))
        [[ 0  3  6]
         [ 5 -1  1]
         [ 2  7  4]]
        """
        rows, cols = shape_of(self._geometry)
        threads = min(thread_count(workers), rows)
        if out is None:
            check_storage(
                rows * cols, "the whole grid", f"give a memory map as out, or {_USE_LAZY}"
            )
            out = np.empty((rows, cols), np.int32)
        _check_out(out, (rows, cols), len(self))
        cells = np.asarray(out)

        def fill(band: int) -> None:
            top, bottom = band * rows // threads, (band + 1) * rows // threads
            self._source.fill(cells[top:bottom], top)

        run_tasks(fill, range(threads), threads)
        return out

    @overload
    def index(self, square: str | tuple[Integer, Integer]) -> int: ...
    @overload
    def index(self, square: SquaresLike) -> Any: ...
    def index(self, square: SquaresLike) -> int | NDArray[np.int64]:
        """A square's move number, in constant time; or an array of them, for many squares."""
        if is_one_square(square):
            return self._source.number(self._geometry.free_square(square, "square"))
        squares = self._geometry.as_free_squares(square, "squares")
        numbers = np.empty(squares.shape[:-1], np.int64)
        for part in parts(numbers.shape):
            found = self._source.numbers_at(*squares[part].reshape(-1, 2).T)
            numbers[part] = found.reshape(numbers[part].shape)
        return numbers

    def __len__(self) -> int:
        return self._geometry.free

    @overload
    def __getitem__(self, key: Integer) -> Square: ...
    @overload
    def __getitem__(self, key: slice | _Numbers) -> NDArray[np.int32]: ...
    def __getitem__(self, key: "Integer | slice | _Numbers") -> Square | NDArray[np.int32]:
        size = self._geometry.free
        if isinstance(key, slice):
            numbers = range(size)[key]
            check_storage(len(numbers), "this list of squares", _USE_LAZY)
            return frozen(self._source.squares(numbers))
        if not is_integer(key):
            if isinstance(key, np.ndarray | list):
                return self._squares_at(as_indices(key, size, f"a tour of {size:,} squares"))
            raise TypeError(
                f"a tour's index must be an integer, a slice or an array, not {show(key)}"
            )
        if not -size <= int(key) < size:
            raise IndexError(f"index {show(key)} is outside a tour of {size:,} squares")
        return self._source.square(int(key) % size)

    def _squares_at(self, numbers: NDArray[np.int64]) -> NDArray[np.int32]:
        squares = np.empty((numbers.size, 2), np.int32)
        for part in parts((numbers.size,)):
            squares[part] = self._source.squares_at(numbers.reshape(-1)[part])
        return squares.reshape(*numbers.shape, 2)

    def _batches(self) -> Iterator[NDArray[np.int32]]:
        return (self[first : first + _BATCH] for first in range(0, len(self), _BATCH))

    def __iter__(self) -> Iterator[Square]:
        for batch in self._batches():
            yield from zip(*batch.T.tolist(), strict=True)

    def __contains__(self, square: object) -> bool:
        try:
            self._geometry.free_square(square, "square")
        except (TypeError, ValueError):
            return False
        return True

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        wanted = np.dtype(np.int32 if dtype is None else dtype)
        if wanted != np.int32 and copy is False:
            raise ValueError(f"a tour's squares are int32, and cannot be {wanted} without a copy")
        return copied(self.squares, wanted) if copy or wanted != np.int32 else self.squares

    def _record(self) -> Record:
        return Record("tour", self._geometry, _Squares(self), self.lazy_grid, self.closed)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tour):
            return NotImplemented
        if self._board != other._board:
            return False
        if self._source == other._source:
            return True
        return self[-1] == other[-1] and all(map(np.array_equal, self._batches(), other._batches()))

    def __hash__(self) -> int:
        return hash((self._board.shape, self[:: 1 + len(self) // 64].tobytes()))

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(Tour, self._board, self._source)

    def __repr__(self) -> str:
        kind = "closed" if self.closed else "open"
        return f"<Tour of {self._board!r}: {kind}, from {self[0]} to {self[-1]}>"

    def __str__(self) -> str:
        return abbreviated(self.lazy_grid, len(self) - 1, self._geometry.blocked)


class _Squares:
    """A tour's list of squares, as a grid that is never held whole."""

    def __init__(self, tour: Tour) -> None:
        self.tour = tour
        self.shape = len(tour), 2

    def __getitem__(self, key: tuple[slice | _Numbers, slice]) -> NDArray[np.int32]:
        return self.tour[key[0]]
