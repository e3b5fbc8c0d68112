"""Walks on any graph, with rotations at dead ends. They prove nothing."""

import random
from collections import defaultdict
from itertools import count

import numpy as np

from ..._kernels.graphs.rotations import Rotator
from ..job import Job, Turns
from ..stored import Stored

_STIRS = 48  # rotations that a random tour gets for variety
_A_WALK = 1 << 12  # operations, for the Python round it


def _run_from(end: int, partners: dict[int, list[int]]) -> list[int]:
    """The vertices that required moves lead through, from one that has no more than one of them."""
    run = [end]
    while onward := [x for x in partners.get(run[-1], ()) if x not in run[-2:]]:
        run += onward
    return run


def search(job: Job) -> Turns[Stored]:
    """Each walk has another start, if it may, and breaks ties about another point."""
    (question, reverse), graph = job.question.simplified(), job.graph
    kernel, draw = (
        Rotator(graph.size, graph.moves, graph.required, job.watch),
        random.Random(job.seed or 0),
    )
    partners = defaultdict(list)
    for one, other in graph.required.tolist():
        partners[one].append(other)
        partners[other].append(one)
    given = [graph.vertex_at.item(square) for square in question.ends]
    degrees = kernel.survey()[1]
    ends = [] if question.closed else [*dict.fromkeys(given + np.flatnonzero(degrees < 2).tolist())]
    may_start = np.ones(graph.size, np.bool_)
    may_start[[vertex for vertex, others in partners.items() if len(others) > 1]] = False
    if graph.darks is not None and graph.size % 2:
        may_start[: graph.darks] &= 2 * graph.darks > graph.size
        may_start[graph.darks :] &= 2 * graph.darks < graph.size
    starts = np.array(ends[:1]) if ends else np.flatnonzero(may_start)
    tail = _run_from(ends[1], partners)[::-1] if len(ends) > 1 else []
    if not len(starts) or starts[0] in tail:
        return None
    paid, sides = 0, np.array(graph.vertex_at.shape)
    for attempt in count():
        is_plain = attempt == 0 and job.seed is None
        start = starts[degrees[starts].argmin() if is_plain else int(draw.random() * len(starts))]
        pivot = (sides - 1) * ([0.5, 0.5] if is_plain else [draw.random(), draw.random()])
        ties = -np.square(graph.squares - pivot).sum(axis=1)
        rule = (
            ties,
            graph.darks is not None,
            int(draw.random() * 2**53),
            _STIRS * (job.seed is not None),
        )
        order = kernel.walk(start, np.array(tail, np.int32), question.closed, *rule)
        if order is not None:
            if question.closed and given:
                order = np.roll(order, -int((order == given[0]).argmax()))
            return graph.tour(order[:: -1 if reverse else 1], job.watch)
        yield kernel.work - paid + _A_WALK + 8 * graph.size
        paid = kernel.work
    return None
