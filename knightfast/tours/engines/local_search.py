"""The longest tour that a local search finds, and a proved bound on the longest that there is.

A tour keeps to one connected component of the board, and a loop to one that no single square cuts.
They are searched from the largest down, until the rest are too small to matter.
"""

from itertools import count

import numpy as np
from numpy.typing import NDArray

from ..._core.arrays import filled, parts
from ..._core.padded import Padded
from ..._core.squares import Square
from ..._core.stopping import check_time, time_limit
from ..._kernels.tours import length_bounds
from ..._kernels.tours.local_search import Longest
from ..._kernels.tours.loops import Loops
from ...errors import NoTourError
from ..colours import colour_counts
from ..job import FlatJob
from ..padded import NO_MOVES
from ..question import Question
from .shortage import shortages

# Effort is counted in squares looked at. A small board gets many short searches, a large board one.
_EFFORT_IN_PYTHON = 3_000
_ONE_SEARCH, _ALL_SEARCHES = (10_000, 80, 2_000_000), (250_000, 800, 5_000_000)
_LEAST_EFFORT_A_SQUARE = 7
_AFRESH = 3  # one search in so many grows its tour from nothing


def _effort(size: int, base: int, a_square: int, most: int) -> int:
    return base + max(_LEAST_EFFORT_A_SQUARE * size, min(a_square * size, most))


class _Component:
    """Some of a board's squares, as a board of their own that fits round them."""

    def __init__(self, question: Question, whole: Padded, places: NDArray[np.int64]) -> None:
        self.closed = question.closed
        self.top = self.left = 0
        self.padded = whole
        if len(places) < whole.size:
            some = [
                np.divmod(places[part] - whole.origin, whole.stride) for part in parts(places.shape)
            ]
            self.top, self.left = (min([int(x[axis].min()) for x in some]) for axis in (0, 1))
            bottom, right = (max([int(x[axis].max()) for x in some]) for axis in (0, 1))
            shape = bottom + 1 - self.top, right + 1 - self.left
            mask = filled(shape, True, np.bool_)
            for rows, cols in some:
                check_time()
                mask[rows - self.top, cols - self.left] = False
            self.padded = Padded(whole.geometry.on(shape, mask))
        start = question.start
        self.start = None if start is None else (start[0] - self.top, start[1] - self.left)
        while self.closed and self.padded.size > 4 and (twins := self._twins()):
            self.padded = Padded(self.padded.geometry.without(twins))
        self.bound = self.padded.size
        self.search: Longest | None = None  # the best

    def _twins(self) -> list[Square]:
        padded = self.padded
        places = length_bounds.twins(padded.links, padded.steps, padded.place(self.start))
        return list(map(padded.square, places))

    @property
    def length(self) -> int:
        return self.search.best if self.search else 0

    def solve(self, seed: int, effort: int) -> int:
        """Lower the bound and raise the length. Returns the effort spent."""
        padded, start = self.padded, self.padded.place(self.start)
        ends = [] if self.closed or start < 0 else [start]
        arrays = padded.free, padded.links, padded.dark, padded.steps
        squares = colour_counts(padded.geometry)
        spent = 0
        for attempt in count():
            loops = Loops(*arrays, padded.stride, padded.size, ends, NO_MOVES, True, seed)
            loops.match()
            if attempt == 0:
                lacking = shortages(loops, padded)
                colour = int(padded.dark[start]) if ends else None
                self.bound = lacking.bound(squares, colour, self.closed)
            factor = padded.links, padded.dark, loops.used, loops.room, padded.steps
            search = Longest(*factor, padded.size, start, self.closed, seed)
            scarce = attempt % 2 if squares[0] == squares[1] else int(squares[1] < squares[0])
            share = _effort(padded.size, *_ONE_SEARCH)
            try:
                search.run(self.bound, share, scarce, attempt % _AFRESH == _AFRESH - 1)
            finally:
                if search.best > self.length:
                    self.search = search
            spent += search.spent + len(padded.free) + _EFFORT_IN_PYTHON
            if self.length == self.bound or spent + share > effort:
                break
            check_time()
            seed = (seed + 1) % 2**64
        return spent

    def write(self, grid: NDArray[np.int32]) -> None:
        assert self.search is not None
        numbers = self.padded.inside(self.search.numbers())
        for part in parts(numbers.shape):
            grid[self.top :, self.left :][part] = numbers[part]


def search(job: FlatJob) -> tuple[NDArray[np.int32], int, int]:
    """The grid, its length and a bound. At a timeout, it returns the best so far, if any."""
    question, padded, seed = job.question, job.padded(), job.seed or 0
    start = padded.place(question.start)
    arrays = padded.free, padded.links, padded.steps, padded.size
    places, stops = length_bounds.components(*arrays, start, question.closed)
    if not len(stops):
        through = "" if start < 0 else f" through {padded.name(start)}"
        noun = question.geometry.piece.noun
        raise NoTourError(f"the {noun} can make no loop{through} on this board")
    sizes = stops.copy()
    sizes[1:] -= stops[:-1]
    effort = 2 * _effort(int(sizes.max()), *_ALL_SEARCHES)
    best: _Component | None = None
    bound = 1
    for index in (-sizes).argsort(kind="stable"):
        size, length = int(sizes[index]), best.length if best else 1
        if size <= length or (effort <= 0 and best):
            bound = max(bound, size)
            break
        tried = None
        try:
            tried = _Component(question, padded, places[stops[index] - size : stops[index]])
            effort -= tried.solve(seed, min(effort, _effort(size, *_ALL_SEARCHES)))
        except TimeoutError:
            if not (best or (tried and tried.length)):
                raise
            effort = 0
        bound = max(bound, tried.bound if tried else size)
        if tried and tried.length > length:
            best = tried
    with time_limit(None):
        grid = filled(padded.shape, -1)
        if best is None:
            grid[padded.square(places[0])] = 0
        else:
            best.write(grid)
    return grid, best.length if best else 1, bound
