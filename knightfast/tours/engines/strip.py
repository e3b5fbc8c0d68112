"""Deciding a narrow board, by the counter's sweep with each state kept once and not counted.

Along a strip, the same set of states meets the same step again and again. So each such meeting is
worked out once, and the rest of the sweep only looks them up. Notes of where each state came
from lead back along a tour. It gives up if the frontier is too wide, or the sets too large.
"""

import numpy as np
from numpy.typing import NDArray

from ..._core.arrays import parts
from ..._kernels.graphs import strip
from ..graph import Order
from ..job import GraphJob, Turns
from ..question import EXHAUSTED, RefutedError
from .route import MOST_SQUARES, Route

_LEAST_SQUARES = 300  # on fewer, the exact search is quicker
_MOST_AT_ONCE, _MOST_STORED = 1 << 19, 1 << 25  # states; each stored one takes 12 bytes
_OVERHEAD = 40  # of a meeting, in states
_A_STATE = 32  # operations
_STATES_A_SLICE = 1 << 13


class _States:
    """A set of states, and the meetings with a step that have been worked out for it."""

    def __init__(self, states: NDArray[np.uint64]) -> None:
        self.states = states
        # By step: the set that follows, and where each of its states came from (see `successors`).
        self.meetings: dict[int, tuple[_States, memoryview]] = {}


def applies(job: GraphJob) -> bool:
    """A sweep's frontier holds at least a line of squares across the board."""
    if not (job.has_only_moves and _LEAST_SQUARES <= job.size <= MOST_SQUARES):
        return False
    lines = 1 + max(int(np.ptp(axis)) for axis in job.graph.points.T)
    return job.size <= strip.MOST_SLOTS * lines


def search(job: GraphJob) -> Turns[Order]:
    """It gives up if the board is too wide."""
    route = Route(job.question)
    order = min((route.order(axis) for axis in (0, 1)), key=lambda order: order.area)
    steps = route.steps(order) if order.width <= strip.MOST_SLOTS else None
    if steps is None or steps.slots.max() >= strip.MOST_SLOTS or not steps.reaches_every_vertex:
        return None
    now = _States(np.zeros(1, np.uint64))
    known: dict[bytes, _States] = {}
    trail, stored, paid = [], 0, 0
    try:
        for part in parts(steps.words.shape, 1 << 14):
            for word in steps.words[part].tolist():
                if word not in now.meetings:
                    found, origins = strip.successors(now.states, word)
                    states, firsts = np.unique(found, return_index=True)
                    stored += _OVERHEAD + len(states)
                    if not len(states):
                        raise RefutedError(EXHAUSTED)
                    if len(states) > _MOST_AT_ONCE or stored > _MOST_STORED:
                        return None
                    key = states.tobytes()
                    after = known.setdefault(key, _States(np.frombuffer(key, np.uint64)))
                    now.meetings[word] = after, origins[firsts].data
                    if stored > paid + _STATES_A_SLICE:
                        yield _A_STATE * (stored - paid)
                        paid = stored
                now, came_from = now.meetings[word]
                trail.append(came_from)
    finally:
        for each in known.values():  # they refer to each other in circles, which would linger
            each.meetings.clear()

    made, state = bytearray(len(trail)), 0
    for (span,) in parts(steps.words.shape, 1 << 14):
        for step in range(len(made) - 1 - span.start, len(made) - 1 - span.stop, -1):
            origin = trail[step][state]
            state, made[step] = origin >> 1, origin & 1
    start = job.question.ends[0] if job.question.ends else -1
    return strip.follow(steps.moves, made, job.size, start)
