"""Warnsdorff's rule with restarts: which walks the kernel tries, and for how long."""

from collections.abc import Iterator
from itertools import count, islice
from logging import DEBUG

import numpy as np

from ..._core.geometry import Geometry
from ..._core.pieces import KNIGHT, eight_moves
from ..._core.squares import Square
from ..._core.stopping import Watch, is_logging, unlimited
from ..._kernels.tours.warnsdorff import Walker
from ..colours import colour_counts
from ..job import Job
from ..question import EXHAUSTED, Question, RefutedError, check_searchable, shape_of
from ..stored import Stored

_GOLDEN = 0x9E3779B97F4A7C15  # its multiples are spread evenly over 64 bits
_TINY = 1000  # squares
_FIRST_STEPS_BACK = 256
SOON_WALKED = 20 * 20  # squares up to which a walk is quicker than a construction that is cached
_NAMES = {"auto": "greedy", "warnsdorff": "warnsdorff"}  # of the engine, by method
_KNIGHT_MOVES = eight_moves(KNIGHT, None)


def _possible_starts(question: Question, watch: Watch, skip: int) -> Iterator[Square]:
    """Starts that between them cover every tour, in reading order from the `skip`-th square."""
    if question.start is not None:
        yield question.start
        return
    light, dark = colour_counts(question.geometry, watch)
    for square in question.geometry.free_squares(watch, skip):
        if light == dark or question.geometry.piece.colour(square) == (dark > light):
            yield square
            if question.closed:
                return


def _walker(geometry: Geometry, watch: Watch) -> Walker:
    check_searchable(geometry)
    shape = shape_of(geometry)
    return Walker(shape, geometry.mask, eight_moves(geometry.piece, shape), geometry.free, watch)


def stand_still(job: Job) -> Stored:
    """The tour of one square."""
    geometry = job.question.geometry
    return Stored.from_order(shape_of(geometry), np.array([next(geometry.free_squares(job.watch))]))


def greedy(job: Job) -> Stored | None:
    """One walk, on an empty board, from its first corner if no end is given. It has no timeout."""
    question, reverse = job.question.simplified()
    walker, start = _walker(question.geometry, unlimited), question.start or (0, 0)
    if walker.repair(start, start if question.closed else question.end, 0, False):
        return Stored(walker.finish(reverse), job.size)
    return None


def at_once(
    geometry: Geometry, start: object, closed: bool, method: str
) -> tuple[Stored, str] | None:
    """What the engines give on a small empty board, in less time than choosing one takes.

    None for any other question, and whenever the logger is listening.
    """
    shape, size = geometry.shape, geometry.free
    name = _NAMES.get(method) if type(method) is str else None
    if not (
        name and 0 < size <= SOON_WALKED and geometry.mask is None and geometry.piece is KNIGHT
    ):
        return None
    assert shape is not None
    first = (0, 0) if start is None else geometry.free_square(start, "start")
    if (
        shape[0] < 5
        or shape[1] < 5
        or (size % 2 and (closed or sum(first) % 2))
        or is_logging(DEBUG)
    ):
        return None
    grid = Walker(shape, None, _KNIGHT_MOVES, size, None).walk(first, closed)
    return None if grid is None else (Stored(grid, size), name)


def search(job: Job) -> Stored:
    """Each round takes on one more start, and backtracks half as far again as the last."""
    seed, watch = job.seed, job.watch
    is_plain = job.question.geometry.mask is None and seed is None
    if is_plain and job.size <= _TINY and (found := greedy(job)):
        return found  # the first attempt below, without the cost of its set-up
    question, reverse = job.question.simplified()
    walker = _walker(question.geometry, watch)
    untried = _possible_starts(question, watch, seed or 0)
    starts: list[Square] = []
    attempts, steps_back = count(), _FIRST_STEPS_BACK
    while starts := [*islice(untried, 1 + len(starts) // 4), *starts]:
        for start in starts.copy():
            ends = start, start if question.closed else question.end
            # The first attempt with no seed gets no noise, which is the plain rule.
            noise = ((seed or 0) + next(attempts) * _GOLDEN) % 2**64
            if walker.repair(*ends, noise, seed is not None):
                return Stored(walker.finish(reverse), job.size)
            outcome = walker.backtrack(*ends, noise, steps_back)
            if outcome:
                return Stored(walker.finish(reverse), job.size)
            if outcome is not None:
                starts.remove(start)
            watch()
        steps_back = min(steps_back + steps_back // 2, 2**62)
    raise RefutedError(EXHAUSTED)
