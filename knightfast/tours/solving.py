"""From a question to a tour: proofs, a reduction, the engines, and a check of the result."""

from collections.abc import Sequence

import numpy as np

from .._core.stopping import Watch, unlimited
from . import engines, proofs
from .conditions import check_met
from .construct import why_not_constructed
from .engines import Engine
from .job import Job, Source, Turns, finish, within
from .question import Conditions, Question, RefutedError, no_tour
from .reductions import Reduced, reduced
from .search import inspection, sat
from .search import longest as longest_search

_UNTIMED = 24  # squares: 3x4, 3x7 and 3x8 are as sure as the construction, though too small for it
_FULL_TOUR_SLICES = 128  # that are spent on a full tour, before the longest is looked for


def _turns(question: Question, seed: int | None, watch: Watch) -> Turns[Source]:
    """For an engine that asks a question of its own, which needs no reduction."""
    proofs.refute(question, watch)
    found = yield from engines.run(engines.TOURS, Job(question, seed, watch, _turns))
    return found and found[0]


def new_job(question: Question, seed: int | None, watch: Watch) -> Job:
    proofs.refute(question, watch)
    if question.geometry.free <= _UNTIMED and proofs.is_knight_rectangle(question.geometry):
        watch = unlimited
    return Job(question, seed, watch, _turns)


def search(
    simpler: Reduced,
    seed: int | None,
    watch: Watch,
    table: Sequence[Engine[Source]] = engines.TOURS,
) -> tuple[Source, str]:
    """A tour of the reduced question, and its engine's name; or `RefutedError`."""
    try:
        found = finish(engines.run(table, new_job(simpler.question, seed, watch)))
    except RefutedError as reason:
        raise RefutedError(f"{simpler.context}{reason}") from None
    except TimeoutError as error:
        if table is engines.TOURS:
            sat.explain(error, simpler.question)
        raise
    assert found is not None  # every method has an engine that never gives up
    return found


def restored(asked: Question, simpler: Reduced, found: Source, watch: Watch) -> Source:
    if simpler.restore:
        found = simpler.restore(found.grid(watch))
    if not asked.is_plain:
        check_met(asked, found, watch)
    return found


def solve(asked: Question, method: str, seed: int | None, watch: Watch) -> tuple[Source, str]:
    """A tour, and its engine's name; or `NoTourError`, on a proof; or whatever `watch` raises."""
    if method == "construct" and (obstacle := why_not_constructed(asked, seed)):
        raise ValueError(f"method='construct' {obstacle}; use method='auto'")
    if method == "warnsdorff" and asked.conditions != Conditions(asked.conditions.prefix):
        raise ValueError("method='warnsdorff' takes no condition but prefix; use method='auto'")
    try:
        simpler = reduced(asked, watch)
        found, engine = search(simpler, seed, watch, engines.METHODS[method])
    except RefutedError as reason:
        raise no_tour(asked, reason) from None
    return restored(asked, simpler, found, watch), engine


def check_possible(question: Question, watch: Watch) -> None:
    """Raise `NoTourError` if that can be proved without a search."""
    try:
        job = new_job(question, None, watch)
        if job.size > 1:
            inspection.inspect(job)
    except RefutedError as reason:
        raise no_tour(question, reason) from None


def exists(asked: Question, watch: Watch) -> bool:
    try:
        search(reduced(asked, watch), None, watch)
    except RefutedError:
        return False
    return True


def longest(question: Question, seed: int | None, watch: Watch) -> longest_search.Found:
    geometry, bound = question.geometry, question.geometry.free
    if geometry.piece.general:
        raise ValueError("longest_tour takes no board that wraps, and no piece with several leaps")
    try:
        job = new_job(question, seed, watch)
        if full := finish(within(_FULL_TOUR_SLICES * job.slice, engines.run(engines.TOURS, job))):
            return longest_search.Found(geometry, *full, np.empty((0, 2), np.int32), bound)
    except RefutedError:
        bound -= 1
    return longest_search.search(question, bound, seed or 0, watch)
