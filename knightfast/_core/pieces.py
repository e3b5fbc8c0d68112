"""The pieces, and their moves.

A board is *general* if it wraps, or if its piece has several leaps. Little that is known of one
leap on a flat board is true there, so every formula, proof and engine declines it unless it says
otherwise.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import gcd
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..errors import MAX_SIDE
from .arguments import Integer, check_choice, integer_pair, show

PieceLike: TypeAlias = "str | Sequence[Integer] | Sequence[str | Sequence[Integer]]"
Move: TypeAlias = tuple[int, int]
Label: TypeAlias = str | Move | tuple[Move, ...]
Layout: TypeAlias = tuple[tuple[int, int], tuple[bool, bool], tuple[Move, ...]]
"""For the kernels: a board's shape, whether each axis wraps, and its moves."""

WRAPS = ("rows", "cols", "both")
_MOST_LEAPS = 8
_ITEMS = str, list, tuple, np.ndarray  # of a list of pieces

_CHEQUERS = np.tile(np.array([[0, 1], [1, 0]], np.uint8), (32, 32))  # spares small boards the sums


class Piece(NamedTuple):
    """A leaper that goes `a` squares along one axis and `b` along the other, with a <= b.

    On a general board those are both 0, and `general` has its leaps.
    """

    a: int
    b: int
    lame: bool = False  # the xiangqi horse: a blocked square next to it stops its move
    general: tuple[Move, ...] = ()  # sorted
    wrap: str | None = None  # the edges that it crosses

    @property
    def leaps(self) -> tuple[Move, ...]:
        return self.general or ((self.a, self.b),)

    @property
    def wraps(self) -> tuple[bool, bool]:
        return self.wrap in ("rows", "both"), self.wrap in ("cols", "both")

    @property
    def label(self) -> Label:
        """Its name if it has one, or else its leap or leaps."""
        leaps = self.leaps
        return _NAMES.get((leaps, self.lame)) or (leaps if len(leaps) > 1 else leaps[0])

    @property
    def noun(self) -> str:
        label = self.label
        return label if isinstance(label, str) else f"{' + '.join(map(str, self.leaps))} leaper"

    @property
    def keywords(self) -> str:
        """Those that ask for it, as a `repr` shows them."""
        piece = f", piece={self.label!r}" * (self.label != "knight")
        return piece + f", wrap={self.wrap!r}" * bool(self.wrap)

    def joins(self, one: Move, other: Move, shape: tuple[int, int] | None = None) -> bool:
        """Whether two squares are one move apart. `shape` is needed if the board is general."""
        gap = abs(one[0] - other[0]), abs(one[1] - other[1])
        if self.general:
            return shorter_way(self, shape, gap) in moves_on(self, shape)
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
    "king": Piece(0, 0, general=((0, 1), (1, 1))),
}
_NAMES = {(piece.leaps, piece.lame): name for name, piece in NAMED.items()}
_EXPECTED = f"{', '.join(map(repr, NAMED))}, a leap (a, b), or a list of those"


def _one_piece(piece: object) -> Piece:
    if isinstance(piece, str):
        if (named := NAMED.get(piece.lower())) is None:
            raise ValueError(f"piece must be {_EXPECTED}, not {show(piece)}")
        return named
    a, b = sorted(integer_pair(piece, "piece", _EXPECTED))
    if a < 0 or b == 0:
        raise ValueError(f"piece must leap by sizes of 0 or more, not both 0; got {show(piece)}")
    return Piece(a, b)


def as_piece(piece: PieceLike, wrap: str | None = None) -> Piece:
    if wrap is None and type(piece) is str:
        return _one_piece(piece)
    if wrap is not None:
        check_choice(wrap, "wrap", WRAPS)
    items: Any = piece.tolist() if isinstance(piece, np.ndarray) and piece.ndim == 2 else piece
    is_list = isinstance(items, list | tuple) and any(isinstance(x, _ITEMS) for x in items)
    pieces = {_one_piece(item) for item in (items if is_list else [piece])}
    if len(pieces) == 1 and wrap is None:
        return pieces.pop()
    if any(each.lame for each in pieces):
        raise ValueError("the horse takes no wrap, and cannot be one of several leaps")
    leaps = tuple(sorted({leap for each in pieces for leap in each.leaps}))
    if len(leaps) > _MOST_LEAPS:
        raise ValueError(f"piece may have up to {_MOST_LEAPS} leaps, not {len(leaps)}")
    return Piece(0, 0, False, leaps, wrap)


def shorter_way(
    piece: Piece, shape: tuple[int, int] | None, move: tuple[Any, Any]
) -> tuple[Any, Any]:
    """Rows and columns, or arrays of them, counted the shorter way round where the board wraps."""
    down, across = (
        side // 2 - (side // 2 - gap) % side if wraps else gap
        for gap, side, wraps in zip(move, shape or (0, 0), piece.wraps, strict=True)
    )
    return down, across


@lru_cache(maxsize=256)
def moves_on(piece: Piece, shape: tuple[int, int] | None) -> tuple[Move, ...]:
    """The moves that fit on a board, sorted. No two lead to one square, and none leads home."""
    leaps = {way for a, b in piece.leaps for way in ((a, b), (b, a))}
    moves = {(r * i, c * j) for r, c in leaps for i in (-1, 1) for j in (-1, 1)}
    if shape is not None:
        moves = {shorter_way(piece, shape, move) for move in moves} - {(0, 0)}
        moves = {(r, c) for r, c in moves if abs(r) < shape[0] and abs(c) < shape[1]}
    return tuple(sorted(moves))


def span_of(piece: Piece) -> tuple[int, int, int]:
    """A leap (a, b) that outreaches all its moves, and the longest one's squared length."""
    leaps = [(min(a, 2 * MAX_SIDE), min(b, 2 * MAX_SIDE)) for a, b in piece.leaps]  # past any board
    b = max(b for _, b in leaps)
    return max(map(sum, leaps)) - b, b, max(a * a + b * b for a, b in leaps)


@lru_cache(maxsize=256)
def eight_moves(piece: Piece, shape: tuple[int, int] | None) -> tuple[Move, ...]:
    """The kernels' table, where moves k and 7 - k are opposite and (0, 0) fills spare places."""
    assert not piece.general
    moves = moves_on(piece, shape)
    half = len(moves) // 2
    return moves[:half] + ((0, 0),) * (8 - len(moves)) + moves[half:]


@lru_cache(maxsize=256)
def reach_on(piece: Piece, shape: tuple[int, int] | None) -> Move:
    """The most rows, and the most columns, that a move crosses."""
    moves = moves_on(piece, shape)
    return max((dr for dr, _ in moves), default=0), max((dc for _, dc in moves), default=0)
