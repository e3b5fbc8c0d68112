"""The board: a shape, its blocked squares and the piece that moves on it."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._core.arguments import Integer, integer_pair, is_integer, show
from ._core.arrays import as_grid, copied, equal, frozen, is_masked, parts
from ._core.geometry import Flat, Leaps, as_geometry
from ._core.links import adjacency
from ._core.pieces import KNIGHT, Label, PieceLike
from ._core.squares import (
    Shape,
    Square,
    SquareLike,
    as_square,
    as_squares,
    check_not_transposed,
    square_name,
)
from .drawing import Drawable
from .errors import MAX_COORDINATE, MAX_SIDE, BoardTooLargeError, check_storage
from .formats.diagrams import parse_diagram
from .formats.record import Record
from .pickling import reduced

SizeLike: TypeAlias = "Integer | Sequence[Integer] | None"
BoardLike: TypeAlias = "Board | SizeLike"

_TOO_LARGE_TO_BLOCK = "a board with blocked squares", "use a smaller board, or an empty one"
_SMALL = 64  # a side up to which a board is kept, since making it would be much of a call


def _as_shape(size: object) -> Shape | None:
    if size is None:
        return None
    if is_integer(size):
        rows = cols = int(size)
    elif hasattr(size, "costs"):
        raise TypeError("this takes no Terrain; give its .board, or use cheapest_path or cost_map")
    else:
        rows, cols = integer_pair(size, "the board's size", "n, (rows, cols) or None")
    if rows < 1 or cols < 1:
        raise ValueError(f"the board's size must be at least 1 each way, not {show(size)}")
    if rows > MAX_SIDE or cols > MAX_SIDE:
        raise BoardTooLargeError(
            f"the board's size {show(size)} has a side over the limit of {MAX_SIDE:,} "
            "(2**31 - 1); for paths, use Board(None), which has no edges"
        )
    return rows, cols


def _as_mask(shape: Shape | None, blocked: Iterable[SquareLike]) -> NDArray[np.bool_] | None:
    check_not_transposed(blocked, "blocked")
    squares = as_squares(shape, blocked, "blocked")
    if squares.ndim != 2:
        raise TypeError(f"blocked must be a collection of squares, not {show(blocked)}")
    if len(squares) == 0:
        return None
    if shape is None:
        raise ValueError("blocked must be empty on a board with no edges")
    check_storage(shape[0] * shape[1], *_TOO_LARGE_TO_BLOCK)
    mask = np.zeros(shape, np.bool_)
    for part in parts(squares.shape[:1], size=256):  # each may be the first to touch its page
        mask[tuple(squares[part].T)] = True
    return mask


class Board(Drawable):
    """A board and its piece. Immutable, compared by value, and safe to share between threads.

    `size` is `n`, `(rows, cols)`, or `None` for a board with no edges. `piece` is "knight",
    "camel", "zebra", "giraffe", "horse", "king", a leap `(a, b)`, or a list of up to 8 leaps. With
    `wrap`, the last of the "rows", of the "cols" or of "both" is next to the first. An empty board
    stores nothing per square; any other stores a byte.

    >>> board = Board(8, blocked=["d4", (0, 0)])
    >>> board.square("e2"), board.name((6, 4))
    ((6, 4), 'e2')
    """

    __slots__ = ("__weakref__", "_geometry")

    def __init__(
        self,
        size: SizeLike,
        *,
        blocked: Iterable[SquareLike] = (),
        piece: PieceLike = "knight",
        wrap: str | None = None,
    ) -> None:
        shape = _as_shape(size)
        mask = _as_mask(shape, blocked) if type(blocked) is not tuple or blocked else None
        self._geometry = as_geometry(shape, piece, wrap, mask)
        if shape is None and not isinstance(self._geometry, Flat):
            raise ValueError("a board with no edges takes no wrap, and no piece with several leaps")

    @classmethod
    def from_mask(
        cls, blocked: ArrayLike, *, piece: PieceLike = "knight", wrap: str | None = None
    ) -> Self:
        """A board from a copy of a 2-D array, whose true, non-zero or masked cells are blocked."""
        given = as_grid(blocked, "blocked")
        cells = np.asarray(given)
        if cells.ndim != 2:
            raise ValueError(f"blocked must be a 2-D array, not one of shape {cells.shape}")
        shape = cells.shape if cells.size else _as_shape(cells.shape)
        check_storage(cells.size, *_TOO_LARGE_TO_BLOCK)
        kind = cells.dtype.kind
        if kind in "SUT" or (kind == "O" and any(isinstance(x, str | bytes) for x in cells.flat)):
            raise TypeError("blocked must hold numbers or booleans; for text, use Board.from_text")
        # A boolean view of other bytes may hold any value, and the kernels need 0 or 1.
        mask = copied(cells.view(np.uint8) if kind == "b" else cells, np.bool_)
        if is_masked(given):
            for part in parts(mask.shape):
                mask[part] |= np.ma.getmaskarray(given[part])
        board = object.__new__(cls)
        board._geometry = as_geometry(shape, piece, wrap, mask)
        return board

    @classmethod
    def from_text(cls, text: str, *, piece: PieceLike = "knight", wrap: str | None = None) -> Self:
        """A board from a line a row, top row first: `.` is free and `#` is blocked.

        It takes the other marks and layouts that `read_board` does.
        """
        if not isinstance(text, str):
            raise TypeError(f"text must be a str, not {show(text)}")
        lines = text.removeprefix("\ufeff").splitlines()
        return cls.from_mask(parse_diagram("\n".join(lines)).blocked, piece=piece, wrap=wrap)

    @property
    def shape(self) -> Shape | None:
        """`(rows, cols)`, or `None` for a board with no edges."""
        return self._geometry.shape

    @property
    def piece(self) -> Label:
        """The piece's name if it has one; or its leap `(a, b)` with a <= b; or a tuple of those."""
        return self._geometry.piece.label

    @property
    def wrap(self) -> str | None:
        """Which edges are joined: "rows", "cols", "both" or `None`."""
        return self._geometry.wrap

    @property
    def blocked(self) -> NDArray[np.bool_]:
        """A read-only array, true where blocked. With no edges, its shape is (0, 0)."""
        return frozen(self._geometry.blocked)

    def square(self, name: SquareLike) -> Square:
        """The `(row, col)` of a name such as "e2"."""
        return as_square(self._geometry.shape, name, "square")

    def name(self, square: SquareLike) -> str:
        """The algebraic name of a square."""
        return square_name(self._geometry.shape, self.square(square))

    def moves(self, square: SquareLike) -> list[Square]:
        """The free squares one move from a free one, in order.

        >>> Board(8, blocked=["b3"]).moves("a1")
        [(6, 2)]
        """
        geometry = self._geometry
        source = geometry.free_square(square, "square")
        return [
            other
            for other in geometry.neighbours(source)
            if geometry.leg_is_free(source, other) and max(map(abs, other)) <= MAX_COORDINATE
        ]

    def adjacency(self) -> Any:
        """A `scipy.sparse.csr_array` over `row * cols + col`, with 1.0 for each move."""
        return adjacency(self._geometry)

    def _record(self) -> Record:
        return Record("board", self._geometry)

    def _bits(self) -> Iterator[bytes]:
        if self._geometry.mask is not None:
            cells = self._geometry.mask.reshape(-1)
            yield from (np.packbits(cells[part]).tobytes() for part in parts(cells.shape))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        mine, theirs = self._geometry, other._geometry
        if (mine.shape, mine.piece, mine.wrap) != (theirs.shape, theirs.piece, theirs.wrap):
            return False
        return mine.free == theirs.free and (mine.mask is None or equal(mine.mask, theirs.blocked))

    def __hash__(self) -> int:
        checksum = 0
        for bits in self._bits():
            checksum = zlib.crc32(bits, checksum)
        return hash((self.shape, self._geometry.piece, self.wrap, checksum))

    def __reduce__(self) -> tuple[Any, ...]:
        bits = b"".join(self._bits()) or None
        return reduced(_unpickle, self.shape, self.piece, bits, *filter(None, [self.wrap]))

    def __repr__(self) -> str:
        geometry = self._geometry
        piece = geometry.keywords
        if geometry.mask is None:
            return f"Board({self.shape}{piece})"
        return f"<Board {self.shape}{piece}, {geometry.mask.size - geometry.free:,} blocked>"


def _unpickle(
    shape: Shape | None, piece: PieceLike, bits: bytes | None, wrap: str | None = None
) -> Board:
    if shape is None or bits is None:
        return Board(shape, piece=piece, wrap=wrap)
    packed, cells = np.frombuffer(bits, np.uint8), np.empty(shape[0] * shape[1], np.bool_)
    for (span,) in parts(cells.shape):
        cells[span] = np.unpackbits(packed[span.start // 8 :], count=span.stop - span.start)
    return board_of(as_geometry(shape, piece, wrap, cells.reshape(shape)))


@cache
def _small_board(side: int) -> Board:
    return Board(side)


def as_board(board: BoardLike) -> Board:
    if type(board) is int and board <= _SMALL:
        return _small_board(board)
    return board if isinstance(board, Board) else board_of(Flat(_as_shape(board), KNIGHT))


def geometry_of(board: BoardLike) -> Leaps:
    return (board if isinstance(board, Board) else as_board(board))._geometry


def board_of(geometry: Leaps) -> Board:
    board = object.__new__(Board)
    board._geometry = geometry
    return board
