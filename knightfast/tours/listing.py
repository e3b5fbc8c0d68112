"""Every tour, in lexicographic order: a prefix is lengthened until few enough tours are left."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

import numpy as np

from .._core.links import check_general
from .._core.squares import Square
from .._core.stopping import unlimited
from ..errors import BoardTooLargeError
from . import engines, solving
from .count import backtracking
from .job import Source, finish
from .question import Question, RefutedError, check_searchable, pair, shape_of
from .reductions import Reduced, merged, reduced
from .search import exact
from .stored import Stored

_BATCH = 256  # tours under conditions that are found in any order, and then sorted
_BATCH_SLICES = 32  # that may be spent on those


def _openings(question: Question) -> Iterator[Question]:
    """The question with a start, in each way, in lexicographic order."""
    geometry, conditions = question.geometry, question.conditions
    if question.closed and not (question.end or conditions.clues):  # each loop once
        start = next(geometry.free_squares(unlimited))
        for second in geometry.neighbours(start):
            yield question._replace(conditions=conditions._replace(prefix=(start, second)))
            conditions = conditions._replace(forbidden=conditions.forbidden | {pair(start, second)})
    else:
        starts = (x for x in geometry.free_squares(unlimited) if x != question.end)
        yield from (question._replace(start=square) for square in starts)


def _all_at_once(question: Question, simpler: Reduced) -> Iterable[tuple[Source, str]] | None:
    """Or None, if they are many. It raises `RefutedError` if there are none."""
    size, rest = question.geometry.free, simpler.question
    job = solving.new_job(rest, None, unlimited)
    is_small = job.size <= backtracking.QUICK and backtracking.applies(job)
    if is_small and rest.start and not rest.closed:
        behind = list(question.conditions.prefix[:-1])
        orders = (np.array([*behind, *squares][:size]) for squares in backtracking.every(job))
        return ((Stored.from_order(shape_of(rest.geometry), x), "backtracking") for x in orders)
    first = finish(engines.run(engines.TOURS, job))
    assert first is not None  # the last engine never gives up
    found, engine = first
    if rest.geometry.free == 1 or len(question.conditions.prefix) == size:
        return [(solving.restored(question, simpler, found, unlimited), engine)]
    is_directed = simpler.tours_a_cycle == 1 and (question.start or question.conditions.clues)
    if backtracking.takes(rest) or not (is_directed and exact.applies(job)):
        return None
    if (batch := exact.batch(job, _BATCH, _BATCH_SLICES * job.slice)) is None:
        return None
    tours = [solving.restored(question, simpler, tour, unlimited) for tour in batch]
    tours.sort(key=lambda tour: np.asarray(tour.squares(range(size))).tolist())
    return [(tour, "exact") for tour in tours]


def _every(asked: Question) -> Iterator[tuple[Source, str]]:
    """A walk down the tree of prefixes. It holds one prefix, so its memory is linear."""
    prefix = asked.conditions.prefix
    untried: list[tuple[int, Square]] = []  # a length of `prefix`, and a square to follow it
    while True:
        with suppress(RefutedError):
            conditions = asked.conditions._replace(prefix=prefix)
            question = merged(asked._replace(conditions=conditions), unlimited)
            tours = _all_at_once(question, reduced(question, unlimited))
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
    """Each with its engine's name. What is too large is refused at once, and the rest is lazy."""
    check_searchable(asked.geometry)
    if asked.geometry.piece.general:
        check_general(asked.geometry)
    if asked.geometry.free <= exact.MOST_SQUARES:
        return _every(asked)
    with suppress(RefutedError):
        solving.new_job(reduced(asked, unlimited).question, None, unlimited)
        raise BoardTooLargeError(exact.TOO_MANY_SQUARES)
    return iter(())
