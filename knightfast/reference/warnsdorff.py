"""Warnsdorff's rule (1823) with backtracking: move to the square with the fewest exits."""

from collections.abc import Iterator
from functools import cache
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from .._core.geometry import Flat, Leaps
from .._core.squares import Square, SquareLike
from .._core.stopping import check_time, time_limit
from ..board import BoardLike, as_board, geometry_of
from ..tours.question import EXHAUSTED, Question, ask, check_searchable, no_tour, shape_of
from ..tours.result import Tour
from ..tours.stored import Stored
from .moves import moves_of, neighbours
from .proofs import colouring, reason_against, surplus


def _walk(geometry: Leaps, start: Square, target: Square | None) -> NDArray[np.int64] | None:
    """The first tour from `start`; or None if there is none.

    With a `target`, the walk must stop one move from it. That is the start for a closed tour.
    The board is one list, with a margin that counts as visited, so no move needs a bounds test.
    """
    rows, cols = shape_of(geometry)
    leaps = [(dr, dc) for dr, dc in moves_of(geometry.piece) if abs(dr) < rows and abs(dc) < cols]
    above, beside = (max([leap[axis] for leap in leaps], default=0) for axis in (0, 1))
    stride = cols + 2 * beside
    origin, steps = above * stride + beside, [dr * stride + dc for dr, dc in leaps]
    moves = [(dr, dc, dr * stride + dc) for dr, dc in leaps]
    check_time()
    free = np.zeros((rows + 2 * above, stride), np.uint8)
    free[above : above + rows, beside : beside + cols] = ~geometry.blocked
    counts, inner = np.zeros(free.size, np.uint8), slice(origin, free.size - origin)
    for step in steps:
        check_time()
        counts[inner] += free.reshape(-1)[origin + step : free.size - origin + step]
    unvisited, exits = free.reshape(-1).tolist(), counts.tolist()
    first, last = (origin + row * stride + col for row, col in (start, target or start))
    length = geometry.free - (target not in (None, start))
    # Ties go to the square farthest from the pivot. It is doubled, to keep the centre whole.
    pivot_y, pivot_x = (rows - 1, cols - 1) if target is None else (2 * target[0], 2 * target[1])

    def choices(square: int) -> list[tuple[int, int, int]]:
        """The moves from a square, best last."""
        row, col = divmod(square - origin, stride)
        y, x = 2 * row - pivot_y, 2 * col - pivot_x
        ranked = [
            (exits[square + step], -y * dr - x * dc, square + step)
            for dr, dc, step in moves
            if unvisited[square + step] and (exits[square + step] or len(path) == length - 1)
        ]
        ranked.sort(reverse=True)
        return ranked

    # The target is not to be stepped on, but it stays an exit of its neighbours.
    if target is not None:
        unvisited[last] = False
    if target != start:
        for step in steps:
            exits[first + step] -= 1
    unvisited[first] = False
    path = [first]
    untried = [choices(first)]
    while len(path) < length or (target is not None and last - path[-1] not in steps):
        if untried[-1]:
            square = untried[-1].pop()[2]
            unvisited[square] = False
            for step in steps:
                exits[square + step] -= 1
            path.append(square)
            untried.append(choices(square))
            if len(path) % 4096 == 0:
                check_time()
        elif len(path) == 1:
            return None
        else:
            check_time()
            untried.pop()
            square = path.pop()
            unvisited[square] = True
            for step in steps:
                exits[square + step] += 1
    if length < geometry.free:
        path.append(last)
    return np.column_stack(np.divmod(np.array(path, np.int64) - origin, stride))


def _walk_anywhere(
    geometry: Leaps, start: Square, target: Square | None
) -> NDArray[np.int64] | None:
    """The first tour of a board that wraps or has several leaps, where no margin will do."""
    (rows, cols), moves = shape_of(geometry), moves_of(geometry.piece)
    around = cache(lambda square: neighbours(geometry, square, moves))
    path, length = {start: None}, geometry.free - (target not in (None, start))

    def choices(square: Square) -> list[Square]:
        """Best last."""

        def rank(other: Square) -> tuple[int, int]:
            outward = (2 * other[0] - rows + 1) ** 2 + (2 * other[1] - cols + 1) ** 2
            return -sum(x not in path for x in around(other)), outward

        return sorted((x for x in around(square) if x not in path and x != target), key=rank)

    untried = [choices(start)]
    while len(path) < length or (target and target not in around(next(reversed(path)))):
        check_time()
        if untried[-1]:
            path[square := untried[-1].pop()] = None
            untried.append(choices(square))
        elif len(path) == 1:
            return None
        else:
            untried.pop()
            path.popitem()
    return np.array([*path, target][: geometry.free], np.int64)


def _starts(question: Question) -> Iterator[Square]:
    """Starts that between them cover every tour."""
    if question.start:
        yield question.start
        return
    geometry = question.geometry
    rows, cols = shape_of(geometry)
    squares = filter(geometry.is_free, ((row, col) for row in range(rows) for col in range(cols)))
    if isinstance(geometry, Flat) and (extra := surplus(geometry)):
        colour = colouring(geometry)
        squares = filter(lambda square: colour(*square) == (extra < 0), squares)
    yield from islice(squares, 1 if question.closed else None)


def tour(
    board: BoardLike,
    *,
    start: SquareLike | None = None,
    end: SquareLike | None = None,
    closed: bool = False,
    timeout: float | None = 60.0,
) -> Tour:
    """A tour, as `knightfast.tour` gives one.

    It is the very tour of `method="warnsdorff"` whenever no backtracking is needed. It has none
    of the kernel's repairs or restarts, so on some boards it times out.

    >>> tour(5, start="a5")[1]
    (1, 2)
    """
    board = as_board(board)
    asked = ask(geometry_of(board), start, end, closed)
    limit = time_limit(timeout)
    if reason := reason_against(asked):
        raise no_tour(asked, reason)
    geometry = asked.geometry
    check_searchable(geometry)
    walk = _walk if isinstance(geometry, Flat) else _walk_anywhere
    # With only an end, it walks back from there. With both, it is closed if they are a move apart.
    reverse = asked.start is None and asked.end is not None
    question = asked._replace(start=asked.end, end=None) if reverse else asked
    with limit:
        for first in _starts(question):
            target = question.end or (first if question.closed else None)
            squares = walk(geometry, first, target if geometry.free > 1 else None)
            if squares is not None:
                order = squares[::-1] if reverse else squares
                return Tour(board, Stored.from_order(shape_of(geometry), order), "reference")
    raise no_tour(asked, EXHAUSTED)
