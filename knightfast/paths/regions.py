"""Which part of a board a query needs: all of it, a window, or none, if the edges are far."""

import heapq
from math import prod

import numpy as np

from .._core.arrays import copied
from .._core.geometry import Flat, Leaps
from .._core.squares import Square
from ..errors import MAX_LISTED, BoardTooLargeError, check_storage
from . import leapers

_SEARCHED_WHOLE = 1 << 24  # a larger empty board is searched only round the two squares
_MOST_INLAND_SQUARES = 400


def is_stored(geometry: Leaps) -> bool:
    is_small = 0 < geometry.free <= _SEARCHED_WHOLE
    return is_small or geometry.mask is not None or not isinstance(geometry, Flat)


def check_searchable(geometry: Leaps) -> None:
    """Refuse a board that is too large to store, and that no window can stand for."""
    area = prod(geometry.layout[0])
    if area > MAX_LISTED and not isinstance(geometry, Flat):
        raise BoardTooLargeError(
            f"a search of a board that wraps or has several leaps takes up to {MAX_LISTED:,} "
            f"squares, which is the limit, and this one has {area:,}"
        )


def edges_are_far(geometry: Flat, start: Square, goal: Square, room: int) -> bool:
    """Whether the board is empty, and has `room` on every side of both squares."""
    if geometry.shape is None:
        return True
    sides = zip(start + goal, geometry.shape * 2, strict=True)
    return geometry.mask is None and all(room <= at < side - room for at, side in sides)


def _inland(geometry: Flat, start: Square, goal: Square) -> list[Square] | None:
    """The beginning of a shortest edgeless path, which stays on the board and gets clear of its
    edges. None if a short search finds no such path.
    """
    assert geometry.shape is not None
    leap, (rows, cols) = geometry.leap, geometry.shape
    room = leapers.stray(leap)
    left = leapers.edgeless_distance(leap, start, goal)
    untried, seen = [(0, [start])], {start}
    while untried and len(seen) < _MOST_INLAND_SQUARES:
        _, trail = heapq.heappop(untried)
        if edges_are_far(geometry, trail[-1], trail[-1], room):
            return trail
        for square in set(geometry.neighbours(trail[-1])) - seen:
            if leapers.edgeless_distance(leap, square, goal) == left - len(trail):
                seen.add(square)
                row, col = square
                clearance = min(row, rows - 1 - row, room) + min(col, cols - 1 - col, room)
                heapq.heappush(untried, (-clearance, [*trail, square]))
    return None


def approaches(
    geometry: Flat, start: Square, goal: Square
) -> tuple[list[Square], list[Square]] | None:
    """Paths from both ends to squares between which the edges do not matter, if there are any."""
    if edges_are_far(geometry, start, goal, leapers.stray(geometry.leap)):
        return [start], [goal]
    if is_stored(geometry):
        return None
    head = _inland(geometry, start, goal)
    tail = _inland(geometry, goal, head[-1]) if head else None
    return (head, tail) if head and tail else None


def crop(geometry: Flat, start: Square, goal: Square, margin: int) -> tuple[Flat, Square]:
    """The part of a board within `margin` of the box round two squares, and its top left."""
    top, left = (min(pair) - margin for pair in zip(start, goal, strict=True))
    bottom, right = (max(pair) + margin + 1 for pair in zip(start, goal, strict=True))
    if geometry.shape is not None:
        top, bottom = max(top, 0), min(bottom, geometry.shape[0])
        left, right = max(left, 0), min(right, geometry.shape[1])
    shape = bottom - top, right - left
    if shape == geometry.shape and is_stored(geometry):
        return geometry, (0, 0)
    check_storage(
        shape[0] * shape[1],
        "this search",
        "use nearer squares or a smaller board, or method='auto' on Board(None), which needs none",
    )
    mask = (
        None if geometry.mask is None else copied(geometry.mask[top:bottom, left:right], np.bool_)
    )
    return geometry.on(shape, mask), (top, left)
