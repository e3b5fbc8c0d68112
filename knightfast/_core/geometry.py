"""A board as the solvers see it. Users hold a `Board`, which guards one of these.

Every board is a `Leaps`. One with a single leap and no wrap is a `Flat` too, and only that has
colours, formulas and theorems. The third view of a board is the `Graph`, in tours/graph.py.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from math import gcd
from typing import Any, Self, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..errors import MAX_SIDE
from .arguments import check_choice
from .arrays import copied, first_where, parts, true_cells
from .pieces import KNIGHT, Move, Piece, PieceLike, as_piece, moves_of
from .squares import Shape, Square, as_square, as_squares, as_typed, item_name
from .stopping import paced

Layout: TypeAlias = tuple[Shape, tuple[bool, bool], tuple[Move, ...]]
"""For the kernels: a board's shape, whether each axis wraps, and its moves."""
Derived = TypeVar("Derived")

WRAPS = ("rows", "cols", "both")
_AXES = {None: (False, False), "rows": (True, False), "cols": (False, True), "both": (True, True)}
_CHEQUERS = np.tile(np.array([[0, 1], [1, 0]], np.uint8), (32, 32))  # spares small boards the sums


def _shorter_way(shape: Shape | None, wrap: str | None, gaps: tuple[Any, Any]) -> tuple[Any, Any]:
    down, across = (
        side // 2 - (side // 2 - gap) % side if wraps else gap
        for gap, side, wraps in zip(gaps, shape or (0, 0), _AXES[wrap], strict=True)
    )
    return down, across


@lru_cache(maxsize=256)
def _moves_on(piece: Piece, shape: Shape | None, wrap: str | None) -> tuple[Move, ...]:
    if shape is None:
        return moves_of(piece)
    moves = {_shorter_way(shape, wrap, move) for move in moves_of(piece)} - {(0, 0)}
    return tuple(sorted((r, c) for r, c in moves if abs(r) < shape[0] and abs(c) < shape[1]))


@lru_cache(maxsize=256)
def _reach_on(piece: Piece, shape: Shape | None, wrap: str | None) -> Move:
    moves = _moves_on(piece, shape, wrap)
    return max((dr for dr, _ in moves), default=0), max((dc for _, dc in moves), default=0)


class Leaps:
    """Any board: its shape, its blocked squares, its piece and its wrap. It never changes."""

    __slots__ = ("_derived", "free", "mask", "piece", "shape", "wrap")

    def __init__(
        self,
        shape: Shape | None,
        piece: Piece,
        mask: NDArray[np.bool_] | None = None,
        wrap: str | None = None,
    ) -> None:
        """It keeps `mask`, which must be in C order."""
        self.shape = shape  # None: no edges
        self.piece = piece
        self.wrap = wrap
        self.free = shape[0] * shape[1] if shape else 0  # the number of free squares
        self.mask: NDArray[np.bool_] | None = None  # true where blocked; None if nothing is
        self._derived: dict[object, Any] = {}
        if mask is not None:
            self.free -= true_cells(mask)
            if self.free < mask.size:
                mask.setflags(write=False)
                self.mask = mask

    def on(self, shape: Shape | None, mask: NDArray[np.bool_] | None = None) -> Self:
        """The same piece and wrap, on other squares."""
        return type(self)(shape, self.piece, mask, self.wrap)

    def without(self, squares: Iterable[Square]) -> Self:
        """A copy with more squares blocked."""
        assert self.shape is not None
        mask = np.zeros(self.shape, np.bool_) if self.mask is None else copied(self.mask, np.bool_)
        for square in paced(squares):
            mask[square] = True
        return self.on(self.shape, mask)

    def derived(self, make: Callable[[Self], Derived]) -> Derived:
        """`make(self)`, kept for as long as the board. If two threads race, either's will do."""
        found: Derived | None = self._derived.get(make)
        if found is None:
            found = self._derived[make] = make(self)
        return found

    @property
    def blocked(self) -> NDArray[np.bool_]:
        if self.mask is None:
            return np.broadcast_to(np.False_, self.shape or (0, 0))
        return self.mask.view()

    @property
    def wraps(self) -> tuple[bool, bool]:
        """Whether the rows do, and whether the columns do."""
        return _AXES[self.wrap]

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves that fit, sorted. No two lead to one square, and none leads home."""
        return _moves_on(self.piece, self.shape, self.wrap)

    @property
    def reach(self) -> Move:
        """The most rows, and the most columns, that a move crosses."""
        return _reach_on(self.piece, self.shape, self.wrap)

    @property
    def layout(self) -> Layout:
        assert self.shape is not None
        return self.shape, self.wraps, self.moves

    @property
    def keywords(self) -> str:
        """Those that ask for its piece and its wrap, as a `repr` shows them."""
        piece = "" if self.piece.label == "knight" else f", piece={self.piece.label!r}"
        return piece if self.wrap is None else f"{piece}, wrap={self.wrap!r}"

    def shorter_way(self, down: Any, across: Any) -> tuple[Any, Any]:
        """Rows and columns, or arrays of them, counted the shorter way round where it wraps."""
        return _shorter_way(self.shape, self.wrap, (down, across))

    def free_square(self, square: object, name: str) -> Square:
        """A square that the piece can stand on. `name` is the argument's, for messages."""
        found = as_square(self.shape, square, name)
        if self.mask is not None and self.mask[found]:
            raise ValueError(f"{name} {as_typed(square, found)} is blocked")
        return found

    def as_free_squares(self, squares: object, name: str) -> NDArray[np.int64]:
        """An array (..., 2) of such squares. An error names the first bad index."""
        found = as_squares(self.shape, squares, name)
        mask = self.mask
        if mask is None:
            return found
        index = first_where(lambda x: mask[found[x][..., 0], found[x][..., 1]], found.shape[:-1])
        if index is not None:
            self.free_square(found[index], item_name(name, index))  # raises
        return found

    def free_squares(self, skip: int = 0) -> Iterator[Square]:
        """The free squares in reading order, beginning `skip` squares in and wrapping round."""
        assert self.shape is not None
        rows, cols = self.shape
        skip %= rows * cols
        for begin, stop in (skip, rows * cols), (0, skip):
            for (span,) in parts((stop - begin,), 1 << 12):
                places: Iterable[int] = range(begin, stop)[span]
                if self.mask is not None:
                    chunk = self.mask.reshape(-1)[begin:stop][span]
                    places = (begin + span.start + np.flatnonzero(~chunk)).tolist()
                yield from (divmod(place, cols) for place in places)

    def is_free(self, square: Square) -> bool:
        if self.shape is None:
            return True
        on_board = 0 <= square[0] < self.shape[0] and 0 <= square[1] < self.shape[1]
        return on_board and (self.mask is None or not self.mask[square])

    def neighbours(self, square: Square) -> list[Square]:
        """The free squares one leap away, in order. The horse's legs are not considered."""
        row, col = square
        leaps = ((row + dr, col + dc) for dr, dc in self.moves)
        if self.wrap and self.shape:
            (rows, cols), (down, across) = self.shape, self.wraps
            landings = ((r % rows if down else r, c % cols if across else c) for r, c in leaps)
            return sorted(filter(self.is_free, landings))
        return [other for other in leaps if self.is_free(other)]

    def joins(self, one: Square, other: Square) -> bool:
        """Whether two squares are one move apart."""
        return self.shorter_way(abs(one[0] - other[0]), abs(one[1] - other[1])) in self.moves

    def joins_each(
        self, ones: NDArray[np.integer], others: NDArray[np.integer]
    ) -> NDArray[np.bool_]:
        """`joins`, for two (n, 2) arrays of squares."""
        down, across = self.shorter_way(*(others.astype(np.int64) - ones).T)
        return np.isin(down * 2**32 + across, [dr * 2**32 + dc for dr, dc in self.moves])

    def leg_is_free(self, source: Square, target: Square) -> bool:
        """False only for the horse, when the square one step along its long way is blocked."""
        if not self.piece.lame:
            return True
        dr, dc = target[0] - source[0], target[1] - source[1]
        return self.is_free((source[0] + int(dr / 2), source[1] + int(dc / 2)))


@lru_cache(maxsize=256)
def _eight_moves(piece: Piece, shape: Shape | None) -> tuple[Move, ...]:
    moves = _moves_on(piece, shape, None)
    half = len(moves) // 2
    return moves[:half] + ((0, 0),) * (8 - len(moves)) + moves[half:]


class Flat(Leaps):
    """A board that does not wrap, whose piece has one leap."""

    __slots__ = ()

    @property
    def leap(self) -> Move:
        return self.piece.leaps[0]

    @property
    def is_knight_rectangle(self) -> bool:
        return self.mask is None and self.piece == KNIGHT

    @property
    def eight_moves(self) -> tuple[Move, ...]:
        """The kernels' table. Moves k and 7 - k are opposite, and (0, 0) fills spare places."""
        return _eight_moves(self.piece, self.shape)

    def joins(self, one: Square, other: Square) -> bool:
        down, across = abs(one[0] - other[0]), abs(one[1] - other[1])
        return self.piece.leaps[0] in ((down, across), (across, down))

    def colour(self, square: Square) -> int:
        """0 or 1, such that every move changes it. It is the square's colour if a + b is odd."""
        a, b = self.leap
        unit = gcd(a, b)
        return (square[0] // unit + square[1] // unit * ((a + b) // unit)) & 1

    def colours(self, part: tuple[slice, ...]) -> NDArray[np.uint8]:
        """`colour` for a slice of rows and one of columns. It must not be written to."""
        (rows, cols), (a, b) = part, self.leap
        unit = gcd(a, b)
        is_odd = (a + b) // unit & 1
        if unit == 1 and is_odd and max(rows.stop, cols.stop) <= len(_CHEQUERS):
            return _CHEQUERS[rows, cols]
        run = min(unit, MAX_SIDE)
        down, across = ((np.arange(x.start, x.stop) // run & 1).astype(np.uint8) for x in part)
        return np.asarray(down[:, None] ^ across * np.uint8(is_odd))


def as_geometry(
    shape: Shape | None, piece: PieceLike, wrap: str | None, mask: NDArray[np.bool_] | None = None
) -> Leaps:
    """The board with a user's piece and wrap, as a `Flat` if it is one."""
    if wrap is not None:
        check_choice(wrap, "wrap", WRAPS)
    found = as_piece(piece)
    if wrap is None and len(found.leaps) == 1:
        return Flat(shape, found, mask)
    if found.lame:
        raise ValueError("the horse takes no wrap")
    return Leaps(shape, found, mask, wrap)
