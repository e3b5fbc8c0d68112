"""The small blocks of a construction, and the knight's paths through them, found by search.

     . . a | . . .     A tour of the left block makes the move from a to b, which is a *port*. The
     . . . | . c .     knight can instead go from a to c, through the whole right block to d, and
     . b . | . . .     back to b. That path is a *detour*. A corner such as a has only two moves,
     . . . | d . .     so the port is there in every tour that does not end in that corner.

Each detour has a port of its own one period further on, so every later block can use the same one.
A detour never changes the ends of the tour, so the whole is closed if the root's tour is.

To reach a given end, the knight must cross some blocks from one given square to another. If both
sides of a block are at least 6, it can do so whenever the colours allow. On a narrower board it may
not, so that is searched.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple, TypeAlias

import numpy as np

from ..._core.geometry import Flat
from ..._core.pieces import KNIGHT
from ..._core.squares import Shape, Square
from ..padded import PaddedQuestion
from ..question import Question

Side: TypeAlias = tuple[int, int]  # the step out of a block through that side
Edge: TypeAlias = tuple[Square, Square]
Path: TypeAlias = tuple[Square, ...]

UP, DOWN, LEFT, RIGHT = (-1, 0), (1, 0), (0, -1), (0, 1)
_MOST_ATTEMPTS, _MOST_ROUNDS = 256, 64


def shifted(square: Square, by: tuple[int, int], times: int = 1) -> Square:
    return square[0] + times * by[0], square[1] + times * by[1]


class Block(NamedTuple):
    corner: Square  # its top left
    shape: Shape

    def beyond(self, side: Side, period: int) -> "Block":
        """The block next to this one: as wide as the side they share, and `period` deep."""
        rows, cols = self.shape
        depth = period if side in (UP, LEFT) else rows if side == DOWN else cols
        return Block(
            shifted(self.corner, side, depth), (period, cols) if side[0] else (rows, period)
        )

    def local(self, square: Square, other: "Block") -> Square:
        """A square of another block, counted from this block's corner."""
        return shifted(shifted(square, other.corner), self.corner, -1)


def along(shape: Shape, side: Side) -> list[Square]:
    """The squares on one side of a block."""
    rows, cols = shape
    if side[0]:
        return [(0 if side == UP else rows - 1, col) for col in range(cols)]
    return [(row, 0 if side == LEFT else cols - 1) for row in range(rows)]


def ports(shape: Shape, path: Path, side: Side) -> list[Edge]:
    """The moves of a path from which the next block on a side can hang; none if it lacks them.

    A port is the move from a corner that runs two squares along the side. A corner has only two
    moves, so a path makes both unless it ends there. Across 4 squares, both corners are needed.
    """
    line = along(shape, side)
    wanted = [{line[0], shifted(line[2], side, -1)}, {line[-1], shifted(line[-3], side, -1)}]
    found = [edge for edge in pairwise(path) if set(edge) in wanted]
    needed = 2 if len(line) == 4 else 1
    return found[:needed] if len(found) >= needed else []


def _search(flat: Flat, questions: list[Question], suits: Callable[[Path], bool]) -> Path:
    """Answer the questions in turn, in ever new ways, until a path suits.

    The blocks are finitely many, and the slow tests find each within these bounds.
    """
    padded = PaddedQuestion(flat, questions[0])
    for attempt in range(_MOST_ATTEMPTS):
        question = questions[attempt % len(questions)]
        loops = padded.loops(question, attempt)
        if not loops.match():
            questions.remove(question)
            if not questions:
                break
        elif loops.merge(_MOST_ROUNDS):
            grid = padded.inside(loops.numbers(padded.place(question.start)))
            order = np.argsort(grid, axis=None)[-padded.size :]
            path = tuple(divmod(place, padded.shape[1]) for place in order.tolist())
            if suits(path):
                return path
    raise RuntimeError(f"the construction found no path through a block of shape {padded.shape}")


@lru_cache(maxsize=4096)
def crossing(shape: Shape, start: Square, end: Square | None, sides: tuple[Side, ...]) -> Path:
    """A tour of a block with ports on the given sides. An `end` equal to `start` closes it."""
    flat = Flat(shape, KNIGHT)
    question = Question(flat, start, None if end == start else end, end == start)
    return _search(flat, [question], lambda path: all(ports(shape, path, side) for side in sides))


@lru_cache(maxsize=1024)
def detour(shape: Shape, port: Edge, own_port: Edge) -> Path:
    """A tour of a block that can replace the move `port`, outside it, and makes `own_port`.

    A board 4 squares wide falls into two halves that one move joins: the light outer squares
    with the dark inner ones, and the rest. There, a detour covers one half.
    """

    def half(square: Square) -> int:
        return (sum(square) + (square[shape.index(4)] in (1, 2))) % 2 if 4 in shape else 0

    squares = list(product(range(shape[0]), range(shape[1])))
    other_half = [square for square in squares if half(square) != half(port[0])]
    geometry = Flat(shape, KNIGHT).without(other_half)
    starts, ends = (
        [
            square
            for square in squares
            if geometry.joins(square, outside) and geometry.is_free(square)
        ]
        for outside in port
    )
    questions = [Question(geometry, start, end, False) for start in starts for end in ends]
    return _search(geometry, questions, lambda path: own_port in pairwise(path))
