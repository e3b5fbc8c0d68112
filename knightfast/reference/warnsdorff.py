"""Warnsdorff's rule (1823) with backtracking: move to the square with the fewest exits."""

import numpy as np

from .._core.arrays import parts
from .._core.squares import Square, SquareLike
from .._core.stopping import Watch, time_limit
from ..board import BoardLike, as_board, geometry_of
from ..tours import proofs
from ..tours.padded import Padded
from ..tours.question import ask
from ..tours.result import Tour
from ..tours.search.warnsdorff import possible_starts
from ..tours.stored import Stored

_BITS_SET = np.array([byte.bit_count() for byte in range(256)])


def _walk(padded: Padded, start: Square, target: Square | None, watch: Watch) -> list[int] | None:
    """The first tour from `start`, as places in the padded board; or None if there is none.

    With a `target`, the walk must stop one move from it. That is the start for a closed tour.
    """
    moves = [(dr, dc, dr * padded.stride + dc) for dr, dc in padded.moves if dr or dc]
    steps = [step for _, _, step in moves]
    unvisited: list[int] = []
    exits: list[int] = []
    for part in parts(padded.free.shape, watch):
        unvisited += padded.free[part].tolist()
        exits += _BITS_SET[padded.links[part]].tolist()
    first, last = padded.place(start), padded.place(target)
    length = padded.size - (target not in (None, start))
    # Ties go to the square farthest from the pivot. It is doubled, to keep the centre whole.
    rows, cols = padded.shape
    pivot_y, pivot_x = (rows - 1, cols - 1) if target is None else (2 * target[0], 2 * target[1])

    def choices(square: int) -> list[tuple[int, int, int]]:
        """The moves from a square, best last."""
        row, col = divmod(square - padded.origin, padded.stride)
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
                watch()
        elif len(path) == 1:
            return None
        else:
            watch()
            untried.pop()
            square = path.pop()
            unvisited[square] = True
            for step in steps:
                exits[square + step] += 1
    return path if length == padded.size else [*path, last]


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
    watch = time_limit(timeout)
    proofs.apply_theorems(asked, watch)
    question, reverse = asked.simplified()
    padded = Padded(question.geometry, watch)
    for first in possible_starts(question, watch):
        target = first if question.closed else question.end if padded.size > 1 else None
        path = _walk(padded, first, target, watch)
        if path is not None:
            squares = padded.squares(np.array(path[::-1] if reverse else path))
            return Tour(board, Stored.from_order(padded.shape, squares))
    raise proofs.exhausted(asked)
