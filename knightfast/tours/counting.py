"""From a question to its number of tours: a reduction, one tour, and then the counting engines."""

import warnings
from collections.abc import Generator

from .._core.stopping import Watch
from . import engines, solving
from .count import backtracking, estimate
from .job import Answer, CountJob
from .question import Question, RefutedError, check_searchable
from .reductions import reduced
from .search import exact, sat

MAX_MEMORY = 4 * 2**30
_QUIET = 1 << 29  # operations, a second or two, in which a board with few tours needs no warning
_UNESTIMATED = 1 << 25  # operations that an estimate waits for, so that a quick count pays nothing
_KEEN = 1 << 28  # operations in which most estimates are settled, so that its share then falls
_LOW_LIMIT = 10**7  # of tours, whose finding needs none either


def _estimated(job: CountJob, turns: Generator[int, None, Answer]) -> Generator[int, None, Answer]:
    """The same turns. Once tours are found one by one, an estimate has a share, and may refuse."""
    assert job.known is not None
    estimating = estimate.refusing(job, job.known)
    spent, credit = 0, float(16 * job.slice - _UNESTIMATED)  # a huge board is not even set up
    while True:
        is_one_by_one = job.too_large or not job.has_only_moves
        while is_one_by_one and credit > 0:
            credit -= next(estimating)
        try:
            work = next(turns)
        except StopIteration as end:
            answer: Answer = end.value
            return answer
        if is_one_by_one:
            spent += work
            credit += work / (2 if spent < _KEEN else 32)
        yield work


def _run(job: CountJob) -> int:
    """It warns once the sweep has given up, unless the count ends, or is refused, soon."""
    quiet = _QUIET * (job.max_memory >= MAX_MEMORY)
    quiet += exact.A_CYCLE * job.limit if job.limit and job.limit <= _LOW_LIMIT else 0
    turns = engines.run(engines.COUNTS, job)
    if job.must_end and job.known:
        turns = _estimated(job, turns)
    has_warned = False

    def warn() -> None:
        nonlocal has_warned
        if job.too_large and not has_warned:
            has_warned = True
            warnings.warn(
                f"counting by a sweep would need {job.too_large}, and max_memory is "
                f"{job.max_memory:,}; backtracking instead, which may take far longer",
                RuntimeWarning,
                stacklevel=5,
            )

    try:
        while True:
            quiet -= next(turns) * bool(job.too_large)
            if quiet <= 0:
                warn()
    except StopIteration as end:
        cycles: int = end.value[0]
        return cycles
    except TimeoutError as error:
        warn()
        if job.question.conditions.clues:
            sat.explain(error, job.question)
        raise


def count(
    asked: Question,
    limit: int | None,
    threads: int,
    max_memory: int,
    must_end: bool,
    watch: Watch,
) -> int:
    """With `must_end`, it raises `BoardTooLargeError` if it would take over an hour."""
    if limit == 0:
        return 0
    try:
        simpler = reduced(asked, watch)
        question, times = simpler.question, simpler.tours_a_cycle
        job = CountJob(solving.new_job(question, None, watch))
        if (
            job.size > backtracking.QUICK
            or not question.is_plain
            or question.geometry.piece.general
        ):
            # A counter could wander where there is no tour.
            job.known, _ = solving.search(simpler, None, watch)
    except RefutedError:
        return 0
    if job.size == 1 or (limit == 1 and job.known):
        return 1
    check_searchable(question.geometry)
    job.limit = limit and -(-limit // times)
    job.threads, job.max_memory, job.tours_a_cycle = threads, max_memory, times
    job.must_end = must_end
    with job.bars:
        total = times * _run(job)
    return total if limit is None else min(total, limit)
