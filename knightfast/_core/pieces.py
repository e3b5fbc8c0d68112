"""The pieces, and their moves."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ..errors import MAX_SIDE
from .arguments import Integer, integer_pair, show

PieceLike: TypeAlias = "str | Sequence[Integer] | Sequence[str | Sequence[Integer]]"
Move: TypeAlias = tuple[int, int]
Label: TypeAlias = str | Move | tuple[Move, ...]

_MOST_LEAPS = 8
_ITEMS = str, list, tuple, np.ndarray  # of a list of pieces


class Piece(NamedTuple):
    """A leap (a, b) goes `a` squares along one axis and `b` along the other, with a <= b."""

    leaps: tuple[Move, ...]  # sorted
    lame: bool = False  # the xiangqi horse: a blocked square next to it stops its move

    @property
    def label(self) -> Label:
        """Its name if it has one, or else its leap or leaps."""
        return _NAMES.get(self) or (self.leaps if len(self.leaps) > 1 else self.leaps[0])

    @property
    def noun(self) -> str:
        label = self.label
        return label if isinstance(label, str) else f"{' + '.join(map(str, self.leaps))} leaper"


KNIGHT = Piece(((1, 2),))
NAMED = {
    "knight": KNIGHT,
    "camel": Piece(((1, 3),)),
    "zebra": Piece(((2, 3),)),
    "giraffe": Piece(((1, 4),)),
    "horse": Piece(((1, 2),), lame=True),
    "king": Piece(((0, 1), (1, 1))),
}
_NAMES = {piece: name for name, piece in NAMED.items()}
_EXPECTED = f"{', '.join(map(repr, NAMED))}, a leap (a, b), or a list of those"


def _one_piece(piece: object) -> Piece:
    if isinstance(piece, str):
        if (named := NAMED.get(piece.lower())) is None:
            raise ValueError(f"piece must be {_EXPECTED}, not {show(piece)}")
        return named
    a, b = sorted(integer_pair(piece, "piece", _EXPECTED))
    if a < 0 or b == 0:
        raise ValueError(f"piece must leap by sizes of 0 or more, not both 0; got {show(piece)}")
    return Piece(((a, b),))


def as_piece(piece: PieceLike) -> Piece:
    if type(piece) is str:
        return _one_piece(piece)
    items: Any = piece.tolist() if isinstance(piece, np.ndarray) and piece.ndim == 2 else piece
    is_list = isinstance(items, list | tuple) and any(isinstance(x, _ITEMS) for x in items)
    pieces = {_one_piece(item) for item in (items if is_list else [piece])}
    if len(pieces) == 1:
        return pieces.pop()
    if any(each.lame for each in pieces):
        raise ValueError("the horse cannot be one of several leaps")
    leaps = tuple(sorted({leap for each in pieces for leap in each.leaps}))
    if len(leaps) > _MOST_LEAPS:
        raise ValueError(f"piece may have up to {_MOST_LEAPS} leaps, not {len(leaps)}")
    return Piece(leaps)


@lru_cache(maxsize=256)
def moves_of(piece: Piece) -> tuple[Move, ...]:
    """Each of its leaps in every direction, sorted."""
    leaps = {way for a, b in piece.leaps for way in ((a, b), (b, a))}
    return tuple(sorted({(r * i, c * j) for r, c in leaps for i in (-1, 1) for j in (-1, 1)}))


def span_of(piece: Piece) -> tuple[int, int, int]:
    """A leap (a, b) that outreaches all its moves, and the longest one's squared length."""
    leaps = [(min(a, 2 * MAX_SIDE), min(b, 2 * MAX_SIDE)) for a, b in piece.leaps]  # past any board
    b = max(b for _, b in leaps)
    return max(map(sum, leaps)) - b, b, max(a * a + b * b for a, b in leaps)
