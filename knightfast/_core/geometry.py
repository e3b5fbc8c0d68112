"""A board as the solvers read it. Users hold a `Board`, which guards one of these."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import copied, parts, true_cells, where
from .pieces import Layout, Piece, moves_on
from .squares import Shape, Square, as_square, as_squares, as_typed, item_name
from .stopping import Watch, paced, unlimited


class Geometry:
    """Only `searches` changes after it is made."""

    __slots__ = ("free", "mask", "piece", "searches", "shape")

    def __init__(
        self,
        shape: Shape | None,
        piece: Piece,
        mask: NDArray[np.bool_] | None = None,
        watch: Watch = unlimited,
    ) -> None:
        """It keeps `mask`, which must be in C order."""
        self.shape = shape  # None: no edges
        self.piece = piece
        self.free = shape[0] * shape[1] if shape else 0  # the number of free squares
        self.mask: NDArray[np.bool_] | None = None  # true where blocked; None if nothing is
        self.searches: Any = None  # what the path searches keep between queries
        if mask is not None:
            self.free -= true_cells(mask, watch)
            if self.free < mask.size:
                mask.setflags(write=False)
                self.mask = mask

    @property
    def blocked(self) -> NDArray[np.bool_]:
        if self.mask is None:
            return np.broadcast_to(np.False_, self.shape or (0, 0))
        return self.mask.view()

    def without(self, squares: Iterable[Square], watch: Watch) -> "Geometry":
        """A copy with more squares blocked."""
        assert self.shape is not None
        empty = self.mask is None
        mask = np.zeros(self.shape, np.bool_) if empty else copied(self.blocked, np.bool_, watch)
        for square in paced(squares, watch):
            mask[square] = True
        return Geometry(self.shape, self.piece, mask, watch)

    def free_square(self, square: object, name: str) -> Square:
        """A square that the piece can stand on. `name` is the argument's, for messages."""
        found = as_square(self.shape, square, name)
        if self.mask is not None and self.mask[found]:
            raise ValueError(f"{name} {as_typed(square, found)} is blocked")
        return found

    def as_free_squares(self, squares: object, name: str) -> NDArray[np.int64]:
        """The same for an array (..., 2) of them. An error names the first bad index."""
        found = as_squares(self.shape, squares, name)
        if (mask := self.mask) is not None:
            blocked = where(lambda x: mask[found[x][..., 0], found[x][..., 1]], found.shape[:-1])
            for index in blocked:
                self.free_square(found[index], item_name(name, index))  # raises
        return found

    def free_squares(self, watch: Watch, skip: int = 0) -> Iterator[Square]:
        """Lazily, in reading order, beginning `skip` squares in and wrapping round."""
        assert self.shape is not None
        rows, cols = self.shape
        skip %= rows * cols
        for begin, stop in (skip, rows * cols), (0, skip):
            for (span,) in parts((stop - begin,), watch, 1 << 12):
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
        leaps = ((row + dr, col + dc) for dr, dc in moves_on(self.piece, self.shape))
        if self.piece.wrap and self.shape:
            (rows, cols), (down, across) = self.shape, self.piece.wraps
            landings = ((r % rows if down else r, c % cols if across else c) for r, c in leaps)
            return sorted(filter(self.is_free, landings))
        return [other for other in leaps if self.is_free(other)]

    def joins(self, one: Square, other: Square) -> bool:
        return self.piece.joins(one, other, self.shape)

    @property
    def layout(self) -> Layout:
        assert self.shape is not None
        return self.shape, self.piece.wraps, moves_on(self.piece, self.shape)

    def leg_is_free(self, source: Square, target: Square) -> bool:
        """False only for the horse, when the square one step along its long way is blocked."""
        if not self.piece.lame:
            return True
        dr, dc = target[0] - source[0], target[1] - source[1]
        return self.is_free((source[0] + int(dr / 2), source[1] + int(dc / 2)))
