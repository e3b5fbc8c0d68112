"""The plain reasons that there is no tour, which a search could take for ever to find."""

from collections.abc import Callable
from math import gcd

import numpy as np

from .._core.pieces import Piece
from ..tours.question import Question, shape_of
from .moves import can_cross, moves_of, neighbours


def colouring(piece: Piece) -> Callable[..., int]:
    """A function from a row and a column to 0 or 1, which every move changes."""
    unit = gcd(piece.a, piece.b)
    across = (piece.a + piece.b) // unit % 2
    return lambda row, col: (row // unit + col // unit * across) % 2


def surplus(question: Question) -> int:
    """How many more free squares have the colour 0 than the colour 1."""
    geometry = question.geometry
    if geometry.mask is None:
        return geometry.free % 2
    colour = colouring(geometry.piece)
    return sum(1 - 2 * colour(*square) for square in np.argwhere(~geometry.mask).tolist())


def reason_against(question: Question) -> str | None:
    geometry, closed, ends = question.geometry, question.closed, question.ends
    piece, shape = geometry.piece, shape_of(geometry)
    short, long = sorted(shape)
    if closed and geometry.free < 3:
        return "a closed tour needs at least 3 squares"
    if closed and len(ends) == 2 and ends[1] not in neighbours(geometry, ends[0], moves_of(piece)):
        return "its end is not one move from its start"
    if piece.general:
        return None
    if geometry.mask is None and long > 1 and not can_cross(piece, 0, 1):
        return "the board is in pieces"
    if geometry.mask is None and piece.label == "knight" and long > 1:
        if short < 3 or (short, long) in [(3, 3), (3, 5), (3, 6), (4, 4)]:
            return "the board is too small"
        if closed and (short == 4 or (short, long) in [(3, 4), (3, 8)]):
            return "Schwenk's theorem rules it out"
        if short == 4 and any(square[shape.index(4)] in (1, 2) for square in ends):
            return "on a board 4 squares wide, both ends must be in the two outer lines"
    extra, colours = surplus(question), [colouring(piece)(*square) for square in ends]
    is_wrong_end = int(extra > 0) in colours if extra else colours in ([0, 0], [1, 1])
    return "the colours do not balance" if abs(extra) > (not closed) or is_wrong_end else None
