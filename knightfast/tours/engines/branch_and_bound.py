"""The longest tour of a small graph, by trying everything that could beat the best so far."""

from contextlib import suppress

import numpy as np

from ..._kernels.graphs.branch_and_bound import MOST_SQUARES, LongestSearch
from ..graph import Order
from ..job import GraphJob, Job


def applies(job: Job) -> bool:
    return job.size <= MOST_SQUARES


def search(job: GraphJob, length: int, bound: int) -> tuple[Order, int]:
    """A tour of over `length` vertices, or an empty one; and the bound, lowered if time allows."""
    question = job.question
    order, neighbours, dark = job.graph.as_words()
    kernel = LongestSearch(neighbours, dark, question.closed, length, bound)
    with suppress(TimeoutError):
        for start in map(order.index, question.ends) if question.ends else range(job.size):
            # A loop that may start anywhere is found from its first vertex.
            gone = (2 << start) - 1 if question.closed and not question.ends else 1 << start
            kernel.run(start, (1 << job.size) - 1 - gone)
        bound = max(length, len(kernel.best))
    return np.array([order[bit] for bit in kernel.best], np.int32), bound
