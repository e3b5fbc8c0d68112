"""Every tour, in lexicographic order: a prefix is lengthened until few enough tours are left."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

import numpy as np

from .._core.arrays import filled
from .._core.squares import Square
from . import proofs, solve
from .engines import backtracking, exact
from .graph import check_size
from .job import BoardJob, Source, job_for
from .question import Question, RefutedError, check_searchable, pair, shape_of
from .reductions import Reduced, merged, reduced
from .stored import Stored

_CELLS = 1 << 12  # of the grids that are made at once, and that each of their tours keeps alive
_BATCH = 256  # tours under conditions that are found in any order, and then sorted
_BATCH_SLICES = 32  # that may be spent on those


def _openings(question: Question) -> Iterator[Question]:
    """The question with a start, in each way, in lexicographic order."""
    geometry, conditions = question.geometry, question.conditions
    if question.closed and not (question.end or conditions.clues):  # each loop once
        start = next(geometry.free_squares())
        for second in geometry.neighbours(start):
            yield question._replace(conditions=conditions._replace(prefix=(start, second)))
            conditions = conditions._replace(forbidden=conditions.forbidden | {pair(start, second)})
    else:
        starts = (x for x in geometry.free_squares() if x != question.end)
        yield from (question._replace(start=square) for square in starts)


def _backtracked(question: Question, job: BoardJob) -> Iterator[tuple[Source, str]]:
    """Each way to finish a prefix. `job` is the rest, which may end on the first square."""
    size, (rows, cols) = question.geometry.free, shape_of(question.geometry)
    behind = question.conditions.prefix[:-1]
    begun = filled((rows, cols), -1)
    for number, square in enumerate(behind):
        begun[square] = number
    places = job.placement().graph.points @ np.array([cols, 1], np.int64)
    numbers = np.arange(len(behind), size, dtype=np.int32)
    for orders in backtracking.every(job.on_graph(), 1 + _CELLS // begun.size):
        grids = np.tile(begun, (len(orders), 1, 1))
        firsts = np.arange(len(orders))[:, None] * begun.size
        grids.reshape(-1)[firsts + places.take(orders[:, : len(numbers)])] = numbers
        for grid in grids:
            yield Stored(grid, size), "backtracking"


def _all_at_once(question: Question, simpler: Reduced) -> Iterable[tuple[Source, str]] | None:
    """Its tours; or None, if they are many. It raises `RefutedError` if there are none."""
    size, rest = question.geometry.free, simpler.question
    job = job_for(rest, None)
    is_extended = question.start and rest.start and not rest.closed
    if is_extended and 1 < job.size <= backtracking.QUICK and backtracking.applies(job.on_graph()):
        proofs.inspect_graph(job.on_graph().question)
        return _backtracked(question, job)
    found, engine = solve.search(job, simpler)
    if job.size == 1 or len(question.conditions.prefix) == size:
        return [(solve.checked(question, simpler, found), engine)]
    is_directed = simpler.tours_a_cycle == 1 and (question.start or question.conditions.clues)
    is_backtracked = rest.conditions.are_moves and not rest.conditions.required
    if is_backtracked or not is_directed:
        return None
    if (batch := exact.batch(job.on_graph(), _BATCH, _BATCH_SLICES * job.slice)) is None:
        return None
    tours = [solve.checked(question, simpler, job.source_of(order)) for order in batch]
    tours.sort(key=lambda tour: np.asarray(tour.squares(range(size))).tolist())
    return [(tour, "exact") for tour in tours]


def _every(asked: Question) -> Iterator[tuple[Source, str]]:
    """A walk down the tree of prefixes. It holds one prefix, so its memory is linear."""
    prefix = asked.conditions.prefix
    untried: list[tuple[int, Square]] = []  # a length of `prefix`, and a square to follow it
    while True:
        with suppress(RefutedError):
            conditions = asked.conditions._replace(prefix=prefix)
            question = merged(asked._replace(conditions=conditions))
            tours = _all_at_once(question, reduced(question))
            if tours is not None:
                yield from tours
            elif question.start is None:
                for opening in _openings(question):
                    yield from _every(opening)
            else:
                prefix = question.conditions.prefix or (question.start,)
                onward = set(asked.geometry.neighbours(prefix[-1])).difference(prefix)
                untried += [(len(prefix), square) for square in sorted(onward, reverse=True)]
        if not untried:
            return
        length, square = untried.pop()
        prefix = (*prefix[:length], square)


def every(asked: Question) -> Iterator[tuple[Source, str]]:
    """Each tour with its engine's name. What is too large is refused at once; the rest is lazy."""
    check_searchable(asked.geometry)
    try:
        reduced(asked)
    except RefutedError:
        return iter(())
    check_size(asked.geometry)
    return _every(asked)
