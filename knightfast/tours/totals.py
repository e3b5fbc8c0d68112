"""The one place that picks an engine to count tours, or to list them."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress

import numpy as np
from numpy.typing import NDArray

from .._core.stopping import Advance, GaveUpError, Watch, impatient, progress, unlimited
from ..errors import NoTourError
from . import choose, proofs, reductions
from .conditions import check_met
from .count import backtracking, frontier, route
from .graph import Graph
from .padded import Padded, check_searchable
from .question import Question, pair
from .search import complete, exact, sat
from .search.exact import ExactSearch
from .stored import Stored

MAX_MEMORY = 4 * 2**30
_BACKTRACKED = {False: 26, True: 36}  # squares up to which that is quicker, if open or closed
_WORK_A_POLL = 1e9  # of a sweep's estimate, for each poll that backtracking is allowed first
_TRIAL = 500  # the most such polls: a second or two
_LOW_LIMIT = 10**6  # up to which finding that many tours comes before a sweep
_BATCH = 256  # tours under conditions that are found in any order, and then sorted


def _is_possible(question: Question, watch: Watch) -> bool:
    """False is a proof. On a board that backtracking settles at once, only theorems are asked."""
    if question.geometry.free > backtracking.QUICK:
        return choose.exists(question, watch)
    try:
        proofs.apply_theorems(question, watch)
    except NoTourError:
        return False
    return True


def _tours_a_cycle(question: Question) -> int:
    """For a question whose conditions are moves: 2 where a tour and its reverse both count."""
    return 1 + (len(question.ends) == (1 if question.closed else 0))


def _searchable(question: Question, watch: Watch) -> tuple[Question, int]:
    """A merged question as the exact search takes it, and how many tours each cycle stands for."""
    if question.conditions.clues and not (
        question.closed and reductions.suits_a_loop(question, watch)
    ):
        return reductions.as_puzzle(question, watch), 1
    if question.conditions.clues or question.conditions.turns > 1:
        return reductions.as_loop(question, watch), 1 + (
            len(reductions.numbered(question, watch)) == 1
        )
    rest = reductions.after_prefix(question, watch)
    return rest, _tours_a_cycle(rest)


def _exact_search(question: Question, watch: Watch) -> ExactSearch:
    if question.geometry.free > exact.MOST_SQUARES:
        raise exact.too_many_squares()
    return ExactSearch(question, Graph(Padded.of(question, watch)), 0, watch, listing=True)


def _searched_count(question: Question, limit: int | None, advance: Advance, watch: Watch) -> int:
    """The cycles of a searchable question that has some."""
    search = _exact_search(question, watch)
    if limit is not None and question.geometry.free > backtracking.QUICK:
        known = choose.solve(question, "auto", None, watch).squares(range(question.geometry.free))
        search.kernel.follow(search.graph.vertices_at(known))
    turns, reported = complete.tally(search, 2**63 if limit is None else limit, watch), 0
    with sat.missed(question.geometry.free) if question.conditions.clues else nullcontext():
        while (total := next(turns)) is None:
            advance(search.kernel.total - reported)
            reported = search.kernel.total
    return total


def _swept_count(
    asked: Question, backtrack: Callable[[Watch], int], threads: int, max_memory: int, watch: Watch
) -> int:
    if asked.geometry.free > route.MOST_SQUARES:
        raise frontier.TooLargeError(max_memory, at_least=True)
    question, _ = asked.simplified()
    padded = Padded.of(question, watch)
    try:
        proofs.inspect_moves(asked, padded, watch)
    except NoTourError:
        return 0
    plan = frontier.Plan(route.Route(question, Graph(padded), watch), max_memory)
    # Where tours are few, backtracking wins. It gets a small share of the sweep's likely time.
    if polls := int(min(plan.work / _WORK_A_POLL, _TRIAL)):
        with suppress(GaveUpError):
            return backtrack(impatient(watch, polls))
    return plan.count(threads, watch) * _tours_a_cycle(asked)


def count(asked: Question, limit: int | None, threads: int, max_memory: int, watch: Watch) -> int:
    if limit == 0 or not (_is_possible if asked.is_plain else choose.exists)(asked, watch):
        return 0
    if limit == 1 and (not asked.is_plain or asked.geometry.free > backtracking.QUICK):
        return 1
    check_searchable(asked.geometry)
    question, times, repeats = asked, _tours_a_cycle(asked), 1
    if not asked.is_plain:
        question, times = _searchable(reductions.merged(asked, watch), watch)
    if question.conditions.turns == 1 and not question.conditions.clues:
        times, repeats = _tours_a_cycle(question), times // _tours_a_cycle(question)
    size, cycles = question.geometry.free, limit and -(-limit // (times * repeats))

    def backtrack(watch: Watch, threads: int = 1, advance: Advance = int) -> int:
        if size == 1 or (question.is_plain and (limit is None or size <= _BACKTRACKED[False])):
            return backtracking.count(question, _is_possible, threads, advance, watch)
        return times * _searched_count(question, cycles, lambda x: advance(times * x), watch)

    def capped(total: int) -> int:
        return total * repeats if limit is None else min(total * repeats, limit)

    warning = ""
    if not question.conditions.clues and question.conditions.turns == 1:
        if limit is not None and limit <= _LOW_LIMIT:
            with suppress(GaveUpError):
                return capped(backtrack(impatient(watch, 50 + limit // 20 + size // 50)))
        try:
            if size > _BACKTRACKED[question.closed]:
                return capped(_swept_count(question, backtrack, threads, max_memory, watch))
        except frontier.TooLargeError as estimate:
            warning = (
                f"counting by a sweep would need {estimate}, and max_memory is {max_memory:,}; "
                "backtracking instead, which may take far longer"
            )
    try:
        if warning and max_memory >= MAX_MEMORY:  # a wide board with few tours needs no warning
            with suppress(GaveUpError):
                found, warning = backtrack(impatient(watch, _TRIAL)), ""
                return capped(found)
    finally:
        if warning:
            warnings.warn(warning, RuntimeWarning, stacklevel=3)
    with progress.get()(" tours", None) as advance:
        return capped(backtrack(watch, threads, advance))


def _batch(question: Question) -> list[Stored] | None:
    """All the tours of a merged question that has a start, if they are few and come soon."""
    searchable, times = _searchable(question, unlimited)
    proofs.apply_theorems(searchable, unlimited)
    if times > 1 or searchable.geometry.free == 1:
        return None
    search = _exact_search(searchable, unlimited)
    cycles: list[NDArray[np.int64]] = []
    while found := search.kernel.run(2000 + searchable.geometry.free, len(cycles) + 1):
        cycles.append(search.kernel.cycle())
        if len(cycles) > _BATCH:
            return None
    if found is None:
        return None
    tours = [search.tour(cycle) for cycle in cycles]
    if not searchable.conditions.clues:
        is_loop = question.conditions.clues or question.conditions.turns > 1
        restore = reductions.renumbered if is_loop else reductions.with_prefix
        tours = [restore(question, tour.grid(), unlimited) for tour in tours]
    return sorted(
        tours, key=lambda tour: np.asarray(tour.squares(range(question.geometry.free))).tolist()
    )


def _onward(question: Question) -> Iterator[Question]:
    """The question with one more square given, in each way, in lexicographic order."""
    geometry, start, end, closed, conditions = question
    prefix = conditions.prefix or ((start,) if start else ())
    if prefix:
        behind = set(prefix)
        for square in geometry.neighbours(prefix[-1]):
            if square not in behind:
                yield question._replace(conditions=conditions._replace(prefix=(*prefix, square)))
    elif closed and not (end or conditions.clues):  # each loop once
        start = next(geometry.free_squares(unlimited))
        for second in geometry.neighbours(start):
            yield question._replace(conditions=conditions._replace(prefix=(start, second)))
            conditions = conditions._replace(forbidden=conditions.forbidden | {pair(start, second)})
    else:
        yield from (
            question._replace(start=x) for x in geometry.free_squares(unlimited) if x != end
        )


def every(asked: Question) -> Iterator[Stored]:
    if asked.is_plain:
        if _is_possible(asked, unlimited):
            yield from backtracking.every(asked, _is_possible)
        return
    untried = [iter([asked])]
    while untried:
        question = next(untried[-1], None)
        if question is None:
            untried.pop()
            continue
        with suppress(NoTourError):
            found = choose.solve(question, "auto", None, unlimited)
            question = reductions.merged(question, unlimited)
            size = question.geometry.free
            tours = None
            if len(question.conditions.prefix) == size or size == 1:
                tours = [Stored(found.grid(), size)]
            elif question.start or question.conditions.clues:
                tours = _batch(question)
            if tours is None:
                untried.append(_onward(question))
            for tour in tours or ():
                check_met(asked, tour, unlimited)
                yield tour
