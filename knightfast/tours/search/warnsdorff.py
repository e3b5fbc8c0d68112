"""Warnsdorff's rule with restarts: which walks the kernel tries, and for how long."""

from collections.abc import Iterator
from itertools import count, islice

from ..._core.geometry import Geometry
from ..._core.pieces import eight_moves
from ..._core.squares import Square
from ..._core.stopping import Watch
from ..._kernels.tours.warnsdorff import Walker
from ..proofs import colour_counts, exhausted
from ..question import Question, shape_of
from ..stored import Stored

_GOLDEN = 0x9E3779B97F4A7C15  # its multiples are spread evenly over 64 bits
_TINY = 1000  # squares


def possible_starts(question: Question, watch: Watch, skip: int = 0) -> Iterator[Square]:
    """Starts that between them cover every tour, in reading order from the `skip`-th square."""
    geometry, start, _, closed, _ = question
    if start is not None:
        yield start
        return
    light, dark = colour_counts(geometry, watch)
    for square in geometry.free_squares(watch, skip):
        if light == dark or geometry.piece.colour(square) == (dark > light):
            yield square
            if closed:
                return


def _walker(geometry: Geometry, watch: Watch) -> Walker:
    shape = shape_of(geometry)
    return Walker(shape, geometry.mask, eight_moves(geometry.piece, shape), geometry.free, watch)


def attempt(asked: Question, watch: Watch) -> Stored | None:
    """One walk by the plain rule, on an empty board, from its first corner if no end is given."""
    (geometry, start, end, closed, _), reverse = asked.simplified()
    walker, start = _walker(geometry, watch), start or (0, 0)
    if walker.repair(start, start if closed else end, 0, False):
        return Stored(walker.finish(reverse), geometry.free)
    return None


def search(asked: Question, seed: int | None, watch: Watch) -> Stored:
    """A tour, for a question that the theorems allow.

    Each round takes on one more start, and backtracks half as far again as the last.
    """
    geometry = asked.geometry
    if (
        geometry.mask is None
        and seed is None
        and geometry.free <= _TINY
        and (found := attempt(asked, watch))
    ):
        return found  # the first attempt below, without the cost of its set-up
    question, reverse = asked.simplified()
    walker = _walker(geometry, watch)
    untried = possible_starts(question, watch, seed or 0)
    starts: list[Square] = []
    attempts = count()
    budget = 256
    while starts := [*islice(untried, 1 + len(starts) // 4), *starts]:
        for start in starts.copy():
            ends = start, start if question.closed else question.end
            # The first attempt with no seed gets no noise, which is the plain rule.
            noise = ((seed or 0) + next(attempts) * _GOLDEN) % 2**64
            if walker.repair(*ends, noise, seed is not None):
                return Stored(walker.finish(reverse), geometry.free)
            outcome = walker.backtrack(*ends, noise, budget)
            if outcome:
                return Stored(walker.finish(reverse), geometry.free)
            if outcome is not None:
                starts.remove(start)
            watch()
        budget = min(budget + budget // 2, 2**62)
    raise exhausted(asked)
