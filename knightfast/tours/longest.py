"""From a question to its longest tour: a full one if that comes soon, or else the best found."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import copied, parts
from .._core.geometry import Flat
from .._core.squares import Square
from .._core.stopping import log, time_limit
from .._kernels.paths.bfs import Spreader
from ..errors import NoTourError
from . import solve
from .construct import closing_without_its_start
from .engines import beam, branch_and_bound, local_search
from .graph import Order
from .job import FlatJob, Source, finish
from .question import Question, RefutedError, check_searchable, shape_of
from .reductions import renumbered
from .stored import Stored

_FULL_TOUR_SLICES = 128  # that are spent on a full tour, before the longest is looked for


class Found(NamedTuple):
    geometry: Flat  # with the skipped squares blocked
    source: Source
    engine: str
    skipped: NDArray[np.int32]
    bound: int
    cut_off: int = 0  # of the skipped squares, those to which no moves lead from the tour


def _found(flat: Flat, grid: NDArray[np.int32], engine: str, bound: int) -> Found:
    mask = np.empty(grid.shape, np.bool_)
    skipped, blocked = [], flat.blocked
    for rows, cols in parts(grid.shape):
        mask[rows, cols] = unused = grid[rows, cols] < 0
        down, across = (unused > blocked[rows, cols]).nonzero()
        skipped.append(np.array([down + rows.start, across + cols.start], np.int32).T)
    toured = flat.on(flat.shape, mask)
    squares = np.ascontiguousarray(np.concatenate(skipped))
    reached = Spreader(flat.layout, flat.mask, False).reach(next(toured.free_squares()), 2**62)
    cut_off = flat.free - len(reached)
    return Found(toured, Stored(grid, toured.free), engine, squares, bound, cut_off)


def _all_but_a_corner(flat: Flat, start: Square | None) -> Found | None:
    """A closed tour of all but one square of an odd, empty board, where that is constructed."""
    shape = shape_of(flat)
    if not flat.is_knight_rectangle or (tour := closing_without_its_start(shape)) is None:
        return None
    check_searchable(flat)
    grid, skipped = tour.grid(), (0, 0)
    for part in parts(shape):
        grid[part] -= 1
    if start == skipped:
        grid, skipped = copied(grid[::-1], np.int32), (shape[0] - 1, 0)
    size = flat.free - 1
    source = renumbered({0: start} if start else {}, size, Stored(grid, size))
    return Found(flat.without([skipped]), source, "construct", np.array([skipped], np.int32), size)


def _searched(job: FlatJob, most: int) -> Found:
    """No tour is longer than `most`. Once the time is up, the best so far is still handed over."""
    engine = "local search"
    grid, length, bound = local_search.search(job)
    bound = min(bound, most - most % 2 if job.question.closed else most)
    log.debug("engine %s: %d squares, of at most %d", engine, length, bound)
    order: Order = np.empty(0, np.int32)
    with suppress(TimeoutError):
        if length < bound and branch_and_bound.applies(job):
            other = "branch and bound"
            order, bound = branch_and_bound.search(job.on_graph(), length, bound)
        elif beam.applies(job, length, bound):
            other = "beam"
            order = beam.search(job, divmod(int(grid.argmax()), grid.shape[1]))
    with time_limit(None):
        if len(order) > length:
            grid, engine = job.placement().tour(order).grid(), other
            log.debug("engine %s: %d squares, of at most %d", engine, len(order), bound)
        return _found(job.flat, grid, engine, bound)


def longest(question: Question, seed: int | None) -> Found:
    """The best that is found by the time limit."""
    flat, most = question.geometry, question.geometry.free
    if not isinstance(flat, Flat):
        raise ValueError("longest_tour takes no board that wraps, and no piece with several leaps")
    job = FlatJob(flat, question, seed)
    try:
        if full := finish(solve.attempt(question, seed, _FULL_TOUR_SLICES * job.slice)):
            return Found(flat, *full, np.empty((0, 2), np.int32), most)
    except RefutedError:
        most -= 1
    if seed is None and (found := _all_but_a_corner(flat, question.start)):
        return found
    found = _searched(job, most)
    if not question.closed and found.geometry.free < found.bound:
        with suppress(NoTourError, TimeoutError):  # a closed tour is an open one too
            loop = longest(question._replace(closed=True), seed)
            if loop.geometry.free > found.geometry.free:
                return loop._replace(bound=found.bound)
    return found
