"""The pieces, and their moves."""

from collections.abc import Sequence
from functools import lru_cache
from math import gcd
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..errors import MAX_SIDE
from .arguments import Integer, integer_pair, show

PieceLike: TypeAlias = str | Sequence[Integer]
Move: TypeAlias = tuple[int, int]

_CHEQUERS = np.tile(np.array([[0, 1], [1, 0]], np.uint8), (32, 32))  # spares small boards the sums


class Piece(NamedTuple):
    """A leaper that goes `a` squares along one axis and `b` along the other, with a <= b."""

    a: int
    b: int
    lame: bool = False  # the xiangqi horse: a blocked square next to it stops its move

    @property
    def label(self) -> str | tuple[int, int]:
        """Its name if it has one, or else its leap."""
        return _NAMES.get(self) or (self.a, self.b)

    @property
    def noun(self) -> str:
        return _NAMES.get(self) or f"{self.label} leaper"

    def joins(self, one: tuple[int, int], other: tuple[int, int]) -> bool:
        """Whether two squares are one leap apart."""
        gap = abs(one[0] - other[0]), abs(one[1] - other[1])
        return gap in ((self.a, self.b), (self.b, self.a))

    def colour(self, square: tuple[int, int]) -> int:
        """0 or 1, such that every move changes it. It is the square's colour if a + b is odd."""
        unit = gcd(self.a, self.b)
        return (square[0] // unit + square[1] // unit * ((self.a + self.b) // unit)) & 1

    def colours(self, part: tuple[slice, ...]) -> NDArray[np.uint8]:
        """`colour` for a slice of rows and one of columns. It must not be written to."""
        rows, cols = part
        unit = gcd(self.a, self.b)
        is_odd = (self.a + self.b) // unit & 1
        if unit == 1 and is_odd and max(rows.stop, cols.stop) <= len(_CHEQUERS):
            return _CHEQUERS[rows, cols]
        run = min(unit, MAX_SIDE)
        down, across = ((np.arange(x.start, x.stop) // run & 1).astype(np.uint8) for x in part)
        return np.asarray(down[:, None] ^ across * np.uint8(is_odd))


KNIGHT = Piece(1, 2)
NAMED = {
    "knight": KNIGHT,
    "camel": Piece(1, 3),
    "zebra": Piece(2, 3),
    "giraffe": Piece(1, 4),
    "horse": Piece(1, 2, lame=True),
}
_NAMES = {piece: name for name, piece in NAMED.items()}
_EXPECTED = f"{', '.join(map(repr, NAMED))} or a leap (a, b)"


def as_piece(piece: PieceLike) -> Piece:
    if isinstance(piece, str):
        if (named := NAMED.get(piece.lower())) is None:
            raise ValueError(f"piece must be {_EXPECTED}, not {show(piece)}")
        return named
    a, b = sorted(integer_pair(piece, "piece", _EXPECTED))
    if a < 0 or b == 0:
        raise ValueError(f"piece must leap by sizes of 0 or more, not both 0; got {show(piece)}")
    return Piece(a, b)


@lru_cache(maxsize=256)
def moves_on(piece: Piece, shape: tuple[int, int] | None) -> tuple[Move, ...]:
    """The moves that fit on a board, sorted, so that opposite moves mirror each other."""
    leaps = (piece.a, piece.b), (piece.b, piece.a)
    fitting = [(r, c) for r, c in leaps if shape is None or (r < shape[0] and c < shape[1])]
    return tuple(sorted({(r * i, c * j) for r, c in fitting for i in (-1, 1) for j in (-1, 1)}))


@lru_cache(maxsize=256)
def eight_moves(piece: Piece, shape: tuple[int, int] | None) -> tuple[Move, ...]:
    """The kernels' table, where moves k and 7 - k are opposite and (0, 0) fills spare places."""
    moves = moves_on(piece, shape)
    half = len(moves) // 2
    return moves[:half] + ((0, 0),) * (8 - len(moves)) + moves[half:]


@lru_cache(maxsize=256)
def reach_on(piece: Piece, shape: tuple[int, int] | None) -> Move:
    """The most rows, and the most columns, that a move crosses."""
    moves = moves_on(piece, shape)
    return max((dr for dr, _ in moves), default=0), max((dc for _, dc in moves), default=0)
