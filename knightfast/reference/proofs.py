"""The plain reasons that there is no tour, which a search could take for ever to find."""

from collections.abc import Callable
from math import gcd

import numpy as np

from .._core.geometry import Flat
from ..tours.question import Question, shape_of
from .moves import can_cross, moves_of, neighbours


def colouring(flat: Flat) -> Callable[..., int]:
    """A function from a row and a column to 0 or 1, which every move changes."""
    unit = gcd(*flat.leap)
    across = sum(flat.leap) // unit % 2
    return lambda row, col: (row // unit + col // unit * across) % 2


def surplus(geometry: Flat) -> int:
    """How many more free squares have the colour 0 than the colour 1."""
    if geometry.mask is None:
        return geometry.free % 2
    colour = colouring(geometry)
    return sum(1 - 2 * colour(*square) for square in np.argwhere(~geometry.mask).tolist())


def reason_against(question: Question) -> str | None:
    geometry, closed, ends = question.geometry, question.closed, question.ends
    piece, shape = geometry.piece, shape_of(geometry)
    short, long = sorted(shape)
    if closed and geometry.free < 3:
        return "a closed tour needs at least 3 squares"
    if closed and len(ends) == 2 and ends[1] not in neighbours(geometry, ends[0], moves_of(piece)):
        return "its end is not one move from its start"
    if not isinstance(geometry, Flat):
        return None
    if geometry.mask is None and long > 1 and not can_cross(geometry, 0, 1):
        return "the board is in pieces"
    if geometry.mask is None and piece.label == "knight" and long > 1:
        if short < 3 or (short, long) in [(3, 3), (3, 5), (3, 6), (4, 4)]:
            return "the board is too small"
        if closed and (short == 4 or (short, long) in [(3, 4), (3, 8)]):
            return "Schwenk's theorem rules it out"
        if short == 4 and any(square[shape.index(4)] in (1, 2) for square in ends):
            return "on a board 4 squares wide, both ends must be in the two outer lines"
    extra, colours = surplus(geometry), [colouring(geometry)(*square) for square in ends]
    is_wrong_end = int(extra > 0) in colours if extra else colours in ([0, 0], [1, 1])
    return "the colours do not balance" if abs(extra) > (not closed) or is_wrong_end else None
