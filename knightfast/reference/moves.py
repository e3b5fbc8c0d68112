"""How a piece moves, worked out here so that the reference owes nothing to the solvers."""

from collections.abc import Iterable, Sequence
from math import gcd

from .._core.geometry import Flat, Leaps
from .._core.pieces import Piece
from .._core.squares import Square


def moves_of(piece: Piece) -> list[tuple[int, int]]:
    """As rows and columns, sorted."""
    leaps = [*piece.leaps, *(leap[::-1] for leap in piece.leaps)]
    return sorted({(i * rows, j * cols) for rows, cols in leaps for i in (-1, 1) for j in (-1, 1)})


def leg(square: Square, dr: int, dc: int) -> Square:
    """The square that must be free for the horse to make a move."""
    return square[0] + int(dr / 2), square[1] + int(dc / 2)


def wrapped(geometry: Leaps, row: int, col: int) -> Square:
    """Where a square past an edge comes back on, if the board wraps there."""
    rows, cols = geometry.shape or (0, 0)
    if geometry.wrap in ("rows", "both"):
        row %= rows
    if geometry.wrap in ("cols", "both"):
        col %= cols
    return row, col


def gaps(geometry: Leaps, one: Square, other: Square) -> tuple[int, int]:
    """The rows and the columns between two squares, the shorter way round."""
    forth = wrapped(geometry, one[0] - other[0], one[1] - other[1])
    back = wrapped(geometry, other[0] - one[0], other[1] - one[1])
    return min(abs(forth[0]), abs(back[0])), min(abs(forth[1]), abs(back[1]))


def neighbours(
    geometry: Leaps, square: Square, moves: Iterable[Sequence[int]]
) -> dict[Square, int]:
    """The free squares that some moves reach, each with its move's place among them."""
    found: dict[Square, int] = {}
    for k, (dr, dc) in enumerate(moves):
        other = wrapped(geometry, square[0] + dr, square[1] + dc)
        is_hobbled = geometry.piece.lame and not geometry.is_free(leg(square, dr, dc))
        if geometry.is_free(other) and not is_hobbled and other != square:
            found.setdefault(other, k)
    return found


def can_cross(flat: Flat, rows: int, cols: int) -> bool:
    """Whether some moves add up to a gap, on a board with no edges."""
    a, b = flat.leap
    unit = gcd(a, b)
    keeps_colour = (a + b) // unit % 2 == 0
    return rows % unit == cols % unit == 0 and not (keeps_colour and (rows + cols) // unit % 2)
