"""A tour of any graph that has few clues for its size, or none. It proves nothing."""

from itertools import count, pairwise
from math import gcd

import numpy as np

from ..._core.stopping import paced
from ..._kernels.graphs.trading import Trader
from ..graph import Order
from ..job import GraphJob, Turns

_LEAST_MEAN_GAP = 16  # moves. With less, it seldom ends, and the exact search is quick.
_GOLDEN = 0.618034


def _clues(job: GraphJob) -> list[tuple[int, int]]:
    """The numbers that are given, with their vertices, in order. A hub has the last number."""
    question = job.question
    clues = [*question.clues, *zip((0, job.size - 1), question.ends, strict=False)]
    return (clues or [(0, 0)]) if question.closed else [*clues, (job.size, job.size)]


def _gaps(clues: list[tuple[int, int]], size: int) -> list[int]:
    numbers = [number for number, _ in paced(clues)]
    return [after - before for before, after in paced(pairwise([*numbers, numbers[0] + size]))]


def applies(job: GraphJob) -> bool:
    if job.question.image is not None:
        return False
    gaps = _gaps(_clues(job), job.size + (not job.question.closed))
    return job.size >= _LEAST_MEAN_GAP * (len(gaps) - gaps.count(1))


def search(job: GraphJob) -> Turns[Order]:
    cycle, clues = job.question.as_cycle(), _clues(job)
    gaps = np.array(_gaps(clues, cycle.size), np.int32)
    table = np.column_stack([np.array([vertex for _, vertex in clues], np.int32), gaps])
    jump = next(x for x in count(int(_GOLDEN * cycle.size)) if gcd(x, cycle.size) == 1)
    by_gap = gaps.argsort(kind="stable").astype(np.int32)
    has_colours = job.graph.darks is not None
    kernel, paid = Trader(*cycle, table, by_gap, jump, has_colours, job.seed or 0), 0
    while (order := kernel.run(paid + job.turn)) is None:
        yield kernel.work - paid
        paid = kernel.work
    return np.roll(order, clues[0][0])[: job.size]
