"""From a question to a tour: proofs, a reduction, the engines, and a check of the result."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import cast

import numpy as np
from numpy.typing import NDArray

from .._core.geometry import Flat
from .._core.stopping import log, time_limit
from . import engines, proofs
from .conditions import check_met
from .construct import why_not_constructed
from .engines import sat
from .graph import GraphQuestion, Order, from_moves
from .job import BoardJob, FlatJob, GraphJob, Source, Turns, finish, job_for, within
from .question import Conditions, Question, RefutedError, no_tour
from .race import Engine, Race
from .reductions import Reduced, reduced

_UNTIMED = 24  # squares: 3x4, 3x7 and 3x8 are as sure as the construction, though too small for it


def _turns(job: BoardJob, table: Sequence[Engine[Source | Order]]) -> Turns[tuple[Source, str]]:
    found = yield from Race(table, job).turns()
    return found and (job.source_of(found[0]), found[1])


def attempt(question: Question, seed: int | None, budget: int) -> Turns[tuple[Source, str]]:
    """A tour and its engine's name, within so many operations; or None; or `RefutedError`.

    This is the one function that an engine may call back into, to ask a question of its own.
    """
    simpler = reduced(question)
    found = yield from within(budget, _turns(job_for(simpler.question, seed), engines.TOURS))
    return found and (simpler.restored(found[0]), found[1])


def trial(question: Question, seed: int | None, budget: int) -> Turns[Source]:
    """The tour of an `attempt`, where a proof that there is none tells the caller nothing."""
    with suppress(RefutedError):
        found = yield from attempt(question, seed, budget)
        return found and found[0]
    return None


def search(job: BoardJob, simpler: Reduced, method: str = "auto") -> tuple[Source, str]:
    """A tour of a reduced question, and its engine's name; or `RefutedError`."""
    turns, geometry = _turns(job, engines.METHODS[method]), job.question.geometry
    try:
        if job.size <= _UNTIMED and isinstance(geometry, Flat) and geometry.is_knight_rectangle:
            with time_limit(None):
                found = finish(turns)
        else:
            found = finish(turns)
    except RefutedError as reason:
        log.debug("there is no tour: %s", reason)
        raise RefutedError(f"{simpler.context}{reason}") from None
    except TimeoutError as error:
        if method == "auto":
            sat.explain(error, job.size)
        raise
    assert found is not None  # every method has an engine that never gives up
    return found


def checked(asked: Question, simpler: Reduced, found: Source) -> Source:
    """The tour that was asked for, from that of the reduced question."""
    found = simpler.restored(found)
    if not asked.is_plain:
        check_met(asked, found)
    return found


def find(asked: Question, method: str, seed: int | None) -> tuple[Source, str]:
    """A tour, and its engine's name; or `NoTourError`, on a proof."""
    if method == "construct" and (obstacle := why_not_constructed(asked, seed)):
        raise ValueError(f"method='construct' {obstacle}; use method='auto'")
    if method == "warnsdorff" and asked.conditions != Conditions(asked.conditions.prefix):
        raise ValueError("method='warnsdorff' takes no condition but prefix; use method='auto'")
    try:
        simpler = reduced(asked)
        found, engine = search(job_for(simpler.question, seed), simpler, method)
    except RefutedError as reason:
        raise no_tour(asked, reason) from None
    return checked(asked, simpler, found), engine


def exists(asked: Question) -> bool:
    try:
        simpler = reduced(asked)
        search(job_for(simpler.question, None), simpler)
    except RefutedError:
        return False
    return True


def check_possible(question: Question) -> None:
    """Raise `NoTourError` if that can be proved without a search."""
    try:
        job = job_for(reduced(question).question, None)
        if job.size > 1 and isinstance(job, FlatJob):
            proofs.inspect_board(job.question, job.padded())
        elif job.size > 1:
            proofs.inspect_graph(job.on_graph().question)
    except RefutedError as reason:
        raise no_tour(question, reason) from None


def ask_of_graph(
    size: int,
    moves: NDArray[np.int32],
    start: int | None,
    end: int | None,
    closed: bool,
    name: Callable[[int], str],
) -> tuple[GraphQuestion, Callable[[Order], NDArray[np.int64]]]:
    """The normal question on a user's graph, and the way back; or `RefutedError`."""
    if closed:
        proofs.refute_closing(size, moves, start, end)
    graph, names = from_moves(size, moves)
    given = graph.points[:, 1]
    ends = [names.item(vertex) for vertex in (start, end) if vertex is not None]
    question = GraphQuestion(
        graph, closed and len(ends) < 2, ends, lambda x: name(given.item(x)), noun="vertex"
    )
    way = -1 if start is None and end is not None else 1
    return question, lambda order: given[order[::way]].astype(np.int64)


def graph_turns(question: GraphQuestion, seed: int | None) -> Turns[Order]:
    """A tour of a graph; or `RefutedError`."""
    if question.graph.size == 1:
        return np.zeros(1, np.int32)
    found = yield from Race(engines.TOURS, GraphJob(question, seed)).turns()
    return cast(Order, found and found[0])


def search_graph(question: GraphQuestion, seed: int | None) -> Order:
    try:
        return cast(Order, finish(graph_turns(question, seed)))
    except TimeoutError as error:
        sat.explain(error, question.graph.size)
        raise
