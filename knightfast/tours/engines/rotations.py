"""Walks on any graph, with rotations at dead ends. They prove nothing."""

import random
from collections import defaultdict
from itertools import count

import numpy as np

from ..._kernels.graphs.rotations import Rotator
from ..graph import Order
from ..job import GraphJob, Turns

_STIRS = 48  # rotations that a random tour gets for variety
_A_WALK = 1 << 12  # operations, for the Python round it


def _run_from(end: int, partners: dict[int, list[int]]) -> list[int]:
    """The vertices that required moves lead through, from one that has no more than one of them."""
    run = [end]
    while onward := [x for x in partners.get(run[-1], ()) if x not in run[-2:]]:
        run += onward
    return run


def search(job: GraphJob) -> Turns[Order]:
    """Each walk has another start, if it may, and breaks ties about another point."""
    question, graph, degrees = job.question, job.graph, job.graph.degrees
    kernel, draw = Rotator(job.size, graph.moves, question.required), random.Random(job.seed or 0)
    partners = defaultdict(list)
    for one, other in question.required.tolist():
        partners[one].append(other)
        partners[other].append(one)
    cramped = np.flatnonzero(degrees < 2).tolist()
    ends = [] if question.closed else [*dict.fromkeys(question.ends + cramped)]
    may_start = np.ones(graph.size, np.bool_)
    may_start[[vertex for vertex, others in partners.items() if len(others) > 1]] = False
    if graph.darks is not None and graph.size % 2:
        may_start[: graph.darks] &= 2 * graph.darks > graph.size
        may_start[graph.darks :] &= 2 * graph.darks < graph.size
    starts = np.array(ends[:1]) if ends else np.flatnonzero(may_start)
    tail = _run_from(ends[1], partners)[::-1] if len(ends) > 1 else []
    if not len(starts) or starts[0] in tail:
        return None
    paid, corner = 0, np.array([axis.max() for axis in graph.points.T])
    for attempt in count():
        is_plain = attempt == 0 and job.seed is None
        start = starts[degrees[starts].argmin() if is_plain else int(draw.random() * len(starts))]
        pivot = corner * ([0.5, 0.5] if is_plain else [draw.random(), draw.random()])
        ties = -np.square(graph.points - pivot).sum(axis=1)
        seed, stirs = int(draw.random() * 2**53), 0 if job.seed is None else _STIRS
        rule = ties, graph.darks is not None, seed, stirs
        order = kernel.walk(start, np.array(tail, np.int32), question.closed, *rule)
        if order is not None:
            return question.tour_of(order)
        yield kernel.work - paid + _A_WALK + 8 * graph.size
        paid = kernel.work
    return None
