"""From a question to its number of tours: a reduction, one tour, and then the counting engines."""

import warnings
from collections.abc import Callable, Generator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from .._core.arguments import is_integer, show
from .._core.arrays import equal
from ..errors import BoardTooLargeError
from . import engines, estimate, proofs, solve
from .engines import backtracking, exact, sweep
from .engines.sweep import SweepTooLargeError
from .graph import GraphQuestion
from .job import AN_HOUR, BoardJob, Counting, CountJob, FlatJob, Source, job_for
from .question import Question, RefutedError, shape_of
from .race import Race
from .reductions import reduced

MAX_MEMORY = Counting().max_memory
_QUIET = 1 << 29  # operations, a second or two, in which a board with few tours needs no warning
_UNESTIMATED = 1 << 25  # operations that an estimate waits for, so that a quick count pays nothing
_KEEN = 1 << 28  # operations in which most estimates are settled, so that its share then falls
_LOW_LIMIT = 10**7  # of tours, whose finding needs no warning either


def _sweeps_need(race: Race[int]) -> SweepTooLargeError | None:
    """What the sweep would have needed, once it has given up."""
    return next((x for x in race.refusals if isinstance(x, SweepTooLargeError)), None)


def _duration(hours: float) -> str:
    for unit, length in ("years", 24 * 365), ("days", 24):
        if hours >= 2 * length:
            return f"{hours / length:,.0f} {unit}"
    return "an hour" if hours < 2 else f"{hours:.0f} hours"


def _too_long(tours: float, hours: float, need: SweepTooLargeError | None) -> BoardTooLargeError:
    ways_out = "give a limit, or timeout=math.inf to insist"
    if need and need.would_do:
        ways_out = f"raise max_memory for a sweep, which needs {need}; or {ways_out}"
    return BoardTooLargeError(
        f"by our estimate there are at least {tours:.0e} tours, and counting them would take at "
        f"least {_duration(hours)}, and perhaps far longer; {ways_out}"
    )


def _estimated(
    job: CountJob, race: Race[int], estimating: partial[Generator[int, None, float]]
) -> Generator[int, None, tuple[int, str] | None]:
    """The race's turns. Once tours are found one by one, an estimate joins in, and may refuse."""
    an_hours = AN_HOUR / exact.A_CYCLE  # of cycles
    if backtracking.applies(job):
        an_hours = AN_HOUR / backtracking.A_CYCLE * job.counting.threads
    turns, estimates = race.turns(), estimating(an_hours)
    spent, credit = 0, float(16 * job.slice - _UNESTIMATED)
    while True:
        is_one_by_one = race.refusals or not job.has_only_moves
        try:
            while is_one_by_one and credit > 0:
                credit -= next(estimates)
        except StopIteration as end:
            tours = end.value * job.counting.tours_a_cycle
            raise _too_long(tours, end.value / an_hours, _sweeps_need(race)) from None
        try:
            work = next(turns)
        except StopIteration as end:
            found: tuple[int, str] | None = end.value
            return found
        if is_one_by_one:
            spent += work
            credit += work / (2 if spent < _KEEN else 32)
        yield work


def _cycles(job: CountJob, estimating: partial[Generator[int, None, float]] | None) -> int:
    """The count. It warns once the sweep has given up, unless that ends, or is refused, soon."""
    limit, max_memory = job.counting.limit, job.counting.max_memory
    quiet = _QUIET if max_memory >= MAX_MEMORY else 0
    if limit and limit <= _LOW_LIMIT:
        quiet += exact.A_CYCLE * limit
    race, has_warned = Race(engines.COUNTS, job), False
    turns = _estimated(job, race, estimating) if estimating else race.turns()

    def warn() -> None:
        nonlocal has_warned
        if not has_warned and (need := _sweeps_need(race)):
            has_warned = True
            warnings.warn(
                f"counting by a sweep would need {need}, and max_memory is {max_memory:,}; "
                "backtracking instead, which may take far longer",
                RuntimeWarning,
                stacklevel=6,
            )

    try:
        while True:
            work = next(turns)
            if race.refusals:
                quiet -= work
            if quiet <= 0:
                warn()
    except StopIteration as end:
        cycles: int = end.value[0]
        return cycles
    except TimeoutError:
        warn()
        raise


def _mirrors(job: BoardJob, axis: int) -> list[NDArray[np.int32]]:
    """The images under the mirror across an axis and the half-turn, if they keep the board."""
    if not (isinstance(job, FlatJob) and job.is_plain and job.size <= sweep.MOST_SQUARES):
        return []
    if job.question.start and not job.question.closed:
        return []
    blocked = job.flat.blocked
    flips = [partial(np.flip, axis=axes) for axes in [(axis,), (0, 1)]]
    return [job.placement().image(flip) for flip in flips if equal(blocked, flip(blocked))]


def _refuse_if_vast(job: BoardJob, known: Source, times: int) -> None:
    """On a board that no sweep can take, try the quick estimate before making its graph."""
    geometry = job.question.geometry
    is_wide = job.is_plain and geometry.mask is None and min(shape_of(geometry)) > sweep.MOST_WIDTH
    if is_wide or job.size > sweep.MOST_SQUARES:
        cycles = estimate.by_reversals(job, known)
        if (hours := cycles * exact.A_CYCLE / AN_HOUR) >= 1:
            raise _too_long(cycles * times, hours, None)


def _total(
    question: GraphQuestion,
    counting: Counting,
    least: Callable[[], float] | None,
    limit: int | None,
) -> int:
    """The number of tours. `least` gives a number of cycles that they are known to reach."""
    with CountJob(question, counting) as job:
        estimating = None
        if counting.must_end and least and counting.known is not None:
            estimating = partial(estimate.until, job, counting.known, least)
        total = counting.tours_a_cycle * _cycles(job, estimating)
    return total if limit is None else min(total, limit)


def count(asked: Question, limit: int | None, threads: int, max_memory: int, must_end: bool) -> int:
    """The number of tours. With `must_end`, it refuses a count that would take over an hour."""
    if limit == 0:
        return 0
    try:
        simpler = reduced(asked)
        job, times, known = job_for(simpler.question, None), simpler.tours_a_cycle, None
        if job.size == 1:
            return 1
        if not (isinstance(job, FlatJob) and job.is_plain and job.size <= backtracking.QUICK):
            known, _ = solve.search(job, simpler)  # a counter could wander where there is no tour
        if known and limit == 1:
            return 1
        if known and must_end:
            _refuse_if_vast(job, known, times)
        question = job.on_graph().question
        proofs.inspect_graph(question)
    except RefutedError:
        return 0
    counting = Counting(limit and -(-limit // times), threads, max_memory, must_end, times)
    if known:
        counting = counting._replace(known=job.placement().vertices(known.squares(range(job.size))))
    if not backtracking.is_short(job.on_graph()):
        counting = counting._replace(mirrors=(_mirrors(job, 0), _mirrors(job, 1)))
    least = partial(estimate.by_reversals_in_two, job, known) if known else None
    return _total(question, counting, least, limit)


def count_on_graph(question: GraphQuestion, times: int, limit: int | None, must_end: bool) -> int:
    """The number of tours of a user's graph, of which each cycle makes so many."""
    if limit == 0:
        return 0
    try:
        known = solve.search_graph(question, None).astype(np.int32)
    except RefutedError:
        return 0
    if len(known) == 1 or limit == 1:
        return 1
    counting = Counting(limit and -(-limit // times), 1, MAX_MEMORY, must_end, times, known)
    least = partial(estimate.by_reversals_in_graph, question.graph, known)
    return _total(question, counting, least, limit)


def as_limit(limit: object) -> int | None:
    if limit is None:
        return None
    if not is_integer(limit):
        raise TypeError(f"limit must be an integer or None, not {show(limit)}")
    if limit < 0:
        raise ValueError(f"limit must be 0 or more, not {show(limit)}")
    return int(limit)
