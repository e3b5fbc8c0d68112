"""Constructed tours of empty rectangles: where the root block goes, and how long the runs are.

The board is cut into blocks every 6 squares, which is the *period*. The *root* block holds the
start, and takes up what is left over, so it is 8 to 13 squares each way, and is the only one that
can be odd. A side of under 14 squares is not cut. The other blocks form a comb, and each arrow
splices one more into the root's tour (blocks.py), in the order of a plan (plan.py).

    tooth <- spine -> tooth -> tooth
               ^
    tooth <- ROOT  -> tooth -> tooth
               v
    tooth <- spine -> tooth -> tooth

A narrow board is one line of blocks. At a width of 4, the squares fall into two halves, between
which a tour can move only once, so each half of a block has its own detour. At a width of 3, the
period is 8, since a 3x6 block has no tour and the port of a 3x4 block points the wrong way. The
boards 3x4, 3x7 and 3x8 have starts with no tour, and so are searched.

The same arguments must give the same tour in every release: pickles and `method="construct"` rely
on it. So the seeded search of the blocks must keep its results too, and tests/test_stored.py holds
both. A better construction needs a new name.
"""

from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._core.geometry import Flat
from ..._core.pieces import KNIGHT, moves_of
from ..._core.squares import Shape, Square
from ..._kernels.tours.patches import Patchwork
from ...pickling import reduced
from ..question import Question, shape_of
from .blocks import Side, crossing
from .plan import plan


def why_not_constructed(question: Question, seed: int | None) -> str | None:
    """None if the construction gives every tour that the proofs allow."""
    if seed is not None:
        return "takes no seed"
    if not question.is_plain:
        return "takes no conditions"
    if not (isinstance(question.geometry, Flat) and question.geometry.is_knight_rectangle):
        return "needs the knight, on a flat board with nothing blocked"
    short, long = sorted(shape_of(question.geometry))
    if short < 6 and question.start and question.end and long > 1:
        return "takes both ends only where both sides are at least 6"
    if short == 3 and long in (4, 7, 8):
        return "cannot make 3x4, 3x7 or 3x8, which are smaller than its blocks"
    return None


def forget_ends() -> None:
    """Drop all that is cached for particular ends, so that a timing meets them as new."""
    plan.cache_clear()
    crossing.cache_clear()


def _place_root(side: int, at: int, period: int) -> tuple[int, int, int]:
    """Along one axis: the blocks before the root, the root's size, and the blocks after it.

    The root takes up the remainder. It is large enough to keep the start off any edge that it
    shares with another block, so the start never costs it a port.
    """
    blocks = max(side - period - 2, 0) // period
    before = min(max(at - 1, 0) // period, blocks)
    return before, side - blocks * period, blocks - before


def _place_end(at: int, root: tuple[int, int, int], period: int) -> tuple[int, int, int, int]:
    """Along one axis: the way to the end's block, the place in it, and the blocks either side."""
    before, size, after = root
    at -= before * period
    if at < 0:
        between = (-at - 1) // period
        return -1, at % period, between, before - between - 1
    if at >= size:
        between, place = divmod(at - size, period)
        return 1, place, between, after - between - 1
    return 0, at, 0, 0


class Constructed:
    """A tour that stores only its plan. The proofs and `why_not_constructed` must allow it."""

    def __init__(
        self, shape: Shape, start: Square, end: Square | None, closed: bool, reverse: bool
    ) -> None:
        self._recipe = shape, start, end, closed, reverse

    @cached_property
    def _patchwork(self) -> Patchwork:
        shape, start, end, closed, reverse = self._recipe
        period = 8 if 3 in shape else 6  # 3x6 has no tour
        down = above, height, below = _place_root(shape[0], start[0], period)
        across = left, width, right = _place_root(shape[1], start[1], period)
        top, first_col = above * period, left * period
        start = start[0] - top, start[1] - first_col
        counts: tuple[int, ...] = 1, above, below, left, right
        row_cuts, col_cuts = [top, top + height, shape[0]], [first_col, first_col + width, shape[1]]
        route: tuple[Side, ...] = ()
        if end is not None:
            vertical, row, *spine = _place_end(end[0], down, period)
            horizontal, col, *tooth = _place_end(end[1], across, period)
            route = tuple(side for side in ((vertical, 0), (0, horizontal)) if any(side))
            counts += (*spine, *tooth)
            if vertical:
                row_cuts += end[0] - row, end[0] - row + period
            if horizontal:
                col_cuts += end[1] - col, end[1] - col + period
            end = row, col
        has_runs = above > 0, below > 0, left > 0, right > 0
        found = plan(
            (height, width), period, has_runs, start, start if closed else end, route, reverse
        )
        cuts = tuple(sorted(row_cuts)), tuple(sorted(col_cuts))
        return Patchwork(found, counts, top, first_col, period, *cuts)

    def backwards(self) -> "Constructed | None":
        """The same moves from the other end; or None, if both its ends were given."""
        shape, start, end, closed, reverse = self._recipe
        return None if end else Constructed(shape, start, None, closed, not reverse)

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(Constructed, *self._recipe)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Constructed) and self._recipe == other._recipe

    def square(self, number: int) -> Square:
        return self._patchwork.square(number)

    def number(self, square: Square) -> int:
        return self._patchwork.number(*square)

    def squares(self, numbers: range) -> NDArray[np.int32]:
        step = numbers.step if len(numbers) > 1 else 1
        return self._patchwork.squares(numbers.start, step, len(numbers))

    def grid(self) -> NDArray[np.int32]:
        grid = np.empty(self._recipe[0], np.int32)
        self.fill(grid, 0)
        return grid

    def fill(self, out: NDArray[np.integer], top: int) -> None:
        """Write whole rows of the grid, from `top` on, into an array of 32 or 64 bits."""
        if out.itemsize == 4:
            self._patchwork.window32(out.view(np.uint32), top, 0)
        else:
            self._patchwork.window64(out.view(np.uint64), top, 0)

    def squares_at(self, numbers: NDArray[np.int64]) -> NDArray[np.int32]:
        return self._patchwork.squares_at(numbers)

    def numbers_at(self, rows: NDArray[np.int64], cols: NDArray[np.int64]) -> NDArray[np.integer]:
        return self._patchwork.numbers_at(rows, cols)

    def window(self, rows: range, cols: range) -> NDArray[np.int64]:
        window = np.empty((len(rows), len(cols)), np.int64)
        row_step, col_step = (span.step if len(span) > 1 else 1 for span in (rows, cols))
        if window.size and abs(row_step) == abs(col_step) == 1:
            corner = min(rows[0], rows[-1]), min(cols[0], cols[-1])
            self._patchwork.window64(window.view(np.uint64), *corner)
            return window[::row_step, ::col_step]
        self._patchwork.sample(window, rows.start, row_step, cols.start, col_step)
        return window


def constructed(question: Question) -> Constructed:
    ends = question.start or (0, 0), question.end
    return Constructed(shape_of(question.geometry), *ends, question.closed, False)


def closing_without_its_start(shape: Shape) -> Constructed | None:
    """A tour of an odd board from (0, 0), whose last square is a move from its second; or None."""
    short, long = sorted(shape)
    if short * long % 2 == 0 or short < 3 or short * long < 33:
        return None
    # Both moves from the corner lead to a neighbour of (3, 3). A board 3 wide has no such square.
    ends = [(3, 3)] if short > 3 else [(2, 4), (0, 4), (1, 3), (0, 2), (2, 0)]
    for end in ends if shape[0] == short else [end[::-1] for end in ends]:
        tour = Constructed(shape, (0, 0), end, False, False)
        with suppress(RuntimeError):  # its first block has no such path
            if Flat(shape, KNIGHT).joins(tour.square(1), end):
                return tour
    return None


def laid(shape: Shape) -> Constructed:
    """The tour that a repair begins from, which is closed if it can be."""
    return Constructed(shape, (0, 0), None, shape[0] * shape[1] % 2 == 0, False)


def pattern(shape: Shape) -> NDArray[np.uint8]:
    """The moves of the tour that is `laid`, as a byte a square with a bit a move.

    The board is cut down to a root and three blocks each way. The middle one stands for the rest.
    """
    rows, cols = (min(side, 26 + (side - 26) % 6) for side in shape)
    return _moves_made((rows, cols))


@lru_cache(maxsize=64)
def _moves_made(shape: Shape) -> NDArray[np.uint8]:
    size = shape[0] * shape[1]
    closed = size % 2 == 0
    grid = laid(shape).grid()
    around = np.pad(grid, 2, constant_values=-2 * size)
    made = np.zeros(shape, np.uint8)
    for k, (dr, dc) in enumerate(moves_of(KNIGHT)):
        gap = abs(grid - around[2 + dr :, 2 + dc :][: shape[0], : shape[1]])
        made[(gap == 1) | (gap == size - 1) & closed] |= 1 << k
    return made
