"""From a question to its number of tours: a reduction, one tour, and then the counting engines."""

import warnings

from .._core.stopping import Watch
from . import engines, solving
from .count import backtracking
from .job import CountJob
from .question import Question, RefutedError, check_searchable
from .reductions import reduced
from .search import exact, sat

MAX_MEMORY = 4 * 2**30
_QUIET = 1 << 29  # operations, a second or two, in which a board with few tours needs no warning
_LOW_LIMIT = 10**7  # of tours, whose finding needs none either


def _run(job: CountJob) -> int:
    """It warns once the sweep has given up, unless another engine finishes soon."""
    quiet = _QUIET * (job.max_memory >= MAX_MEMORY)
    quiet += exact.A_CYCLE * job.limit if job.limit and job.limit <= _LOW_LIMIT else 0
    turns = engines.run(engines.COUNTS, job)

    def warn() -> None:
        if job.too_large:
            need, job.too_large = job.too_large, ""
            warnings.warn(
                f"counting by a sweep would need {need}, and max_memory is {job.max_memory:,}; "
                "backtracking instead, which may take far longer",
                RuntimeWarning,
                stacklevel=5,
            )

    try:
        while True:
            quiet -= next(turns) * bool(job.too_large)
            if quiet <= 0:
                warn()
    except StopIteration as end:
        if quiet <= 0:
            warn()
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
    watch: Watch,
) -> int:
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
    with job.bars:
        total = times * _run(job)
    return total if limit is None else min(total, limit)
