"""Warnsdorff's rule with restarts: which walks the kernel tries, and for how long."""

from collections.abc import Iterator
from itertools import count, islice

import numpy as np

from ..._core.pieces import eight_moves
from ..._core.squares import Square
from ..._core.stopping import Watch, unlimited
from ..._kernels.tours.warnsdorff import Walker
from ..colours import colour_counts
from ..job import Job
from ..question import EXHAUSTED, Question, RefutedError, check_searchable, shape_of
from ..stored import Stored

_GOLDEN = 0x9E3779B97F4A7C15  # its multiples are spread evenly over 64 bits
_TINY = 1000  # squares
_FIRST_STEPS_BACK = 256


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


def _walker(job: Job, watch: Watch) -> Walker:
    geometry = job.question.geometry
    check_searchable(geometry)
    shape = shape_of(geometry)
    return Walker(shape, geometry.mask, eight_moves(geometry.piece, shape), job.size, watch)


def stand_still(job: Job) -> Stored:
    """The tour of one square."""
    geometry = job.question.geometry
    return Stored.from_order(shape_of(geometry), np.array([next(geometry.free_squares(job.watch))]))


def greedy(job: Job) -> Stored | None:
    """One walk, on an empty board, from its first corner if no end is given. It has no timeout."""
    question, reverse = job.question.simplified()
    walker, start = _walker(job, unlimited), question.start or (0, 0)
    if walker.repair(start, start if question.closed else question.end, 0, False):
        return Stored(walker.finish(reverse), job.size)
    return None


def search(job: Job) -> Stored:
    """Each round takes on one more start, and backtracks half as far again as the last."""
    seed, watch = job.seed, job.watch
    is_plain = job.question.geometry.mask is None and seed is None
    if is_plain and job.size <= _TINY and (found := greedy(job)):
        return found  # the first attempt below, without the cost of its set-up
    question, reverse = job.question.simplified()
    walker = _walker(job, watch)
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
