"""Warnsdorff's rule with restarts: which walks the kernel tries, and for how long."""

from collections.abc import Iterator
from itertools import count, islice

from ..._core.squares import Square
from ..._core.stopping import check_time
from ..._kernels.tours.warnsdorff import Walker
from ..colours import colour_counts
from ..job import FlatJob
from ..question import EXHAUSTED, RefutedError, check_searchable, shape_of
from ..stored import Stored
from . import greedy

_GOLDEN = 0x9E3779B97F4A7C15  # its multiples are spread evenly over 64 bits
_TINY = 1000  # squares
_FIRST_STEPS_BACK = 256


def _possible_starts(job: FlatJob) -> Iterator[Square]:
    """Starts that between them cover every tour, in reading order from one that the seed picks."""
    question, flat = job.question, job.flat
    if question.start is not None:
        yield question.start
        return
    light, dark = colour_counts(flat)
    for square in flat.free_squares(job.seed or 0):
        if light == dark or flat.colour(square) == (dark > light):
            yield square
            if question.closed:
                return


def search(job: FlatJob) -> Stored:
    """Each round takes on one more start, and backtracks half as far again as the last."""
    question, flat, seed = job.question, job.flat, job.seed
    if flat.mask is None and seed is None and job.size <= _TINY and (found := greedy.search(job)):
        return found  # the first attempt below, without the cost of its set-up
    check_searchable(flat)
    walker = Walker(shape_of(flat), flat.mask, flat.eight_moves, job.size)
    untried = _possible_starts(job)
    starts: list[Square] = []
    attempts, steps_back = count(), _FIRST_STEPS_BACK
    while starts := [*islice(untried, 1 + len(starts) // 4), *starts]:
        for start in starts.copy():
            ends = start, start if question.closed else question.end
            # The first attempt with no seed gets no noise, which is the plain rule.
            noise = ((seed or 0) + next(attempts) * _GOLDEN) % 2**64
            if walker.repair(*ends, noise, seed is not None):
                return Stored(walker.finish(), job.size)
            outcome = walker.backtrack(*ends, noise, steps_back)
            if outcome:
                return Stored(walker.finish(), job.size)
            if outcome is not None:
                starts.remove(start)
            check_time()
        steps_back = min(steps_back + steps_back // 2, 2**62)
    raise RefutedError(EXHAUSTED)
