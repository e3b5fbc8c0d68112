"""A long tour of a thin shape: the order of a sweep along it, and the tour that it gives."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from ..._core.stopping import paced
from ..._kernels.graphs.beam import MOST_SLOTS, Beam
from ..._kernels.paths.bfs import Spreader
from ..graph import Graph, Order
from ..job import FlatJob

_MOST_SQUARES = 50_000
_SQUARES_A_SLOT = 12  # at least, in a shape that is thin
_SMOOTHINGS = 12
_WIDTH = 256  # states. On strips and frames, 8,192 found no longer tours.
_NEAR_ENOUGH = 0.99  # of the bound


def applies(job: FlatJob, length: int, bound: int) -> bool:
    return length < _NEAR_ENOUGH * bound and job.size <= _MOST_SQUARES


def _heights(job: FlatJob, inside: tuple[int, int]) -> NDArray[np.float64]:
    """Each vertex's distance from one end of the shape, smoothed; or -1, if it is out of reach."""
    graph, flat = job.placement().graph, job.flat
    for _ in range(2):
        distances = Spreader(flat.layout, flat.mask, False).into_map(inside, False)
        inside = divmod(int(distances.argmax()), distances.shape[1])
    heights: NDArray[np.float64] = distances[tuple(graph.points.T)].astype(np.float64)
    ones, others = np.concatenate([graph.moves, graph.moves[:, ::-1]]).T
    for _ in range(_SMOOTHINGS):
        heights = (heights + np.bincount(ones, heights[others], graph.size)) / (1 + graph.degrees)
    return heights


def _moves_in_order(graph: Graph, heights: NDArray[np.float64]) -> list[tuple[int, int]]:
    """From the highest vertices down, but a branch at a time, so that few are open at once."""
    is_reached = heights[graph.moves[:, 0]] >= 0
    by_height = np.empty(graph.size, np.int64)
    by_height[(-heights).argsort(kind="stable")] = np.arange(graph.size)
    turns = np.sort(by_height[graph.moves[is_reached]])
    moves = graph.moves[is_reached][np.lexsort(turns.T)]
    parent = list(range(graph.size))
    branches: dict[int, list[tuple[int, int]]] = defaultdict(list)

    def root(vertex: int) -> int:
        while parent[vertex] != vertex:
            parent[vertex] = parent[parent[vertex]]
            vertex = parent[vertex]
        return vertex

    longer = 0
    for one, other in paced(moves.tolist()):
        shorter, longer = sorted((root(one), root(other)), key=lambda x: len(branches[x]))
        if shorter != longer:
            parent[shorter] = longer
            branches[longer] += branches.pop(shorter)
        branches[longer].append((one, other))
    return branches[longer]


def _steps(moves: list[tuple[int, int]], start: int | None) -> NDArray[np.int8] | None:
    """The kernel's, or None if the frontier would be too wide."""
    last_move = {vertex: at for at, move in enumerate(moves) for vertex in move}
    slots: dict[int, int] = {}
    spare = list(range(min(MOST_SLOTS, len(last_move) // _SQUARES_A_SLOT)))
    steps = []
    for at, move in enumerate(paced(moves)):
        are_first = [vertex not in slots for vertex in move]
        if sum(are_first) > len(spare):
            return None
        slots.update({vertex: spare.pop() for vertex in move if vertex not in slots})
        are_last = [last_move[vertex] == at for vertex in move]
        steps.append([*map(slots.get, move), *are_last, *are_first, *(x == start for x in move)])
        spare += [slots.pop(vertex) for vertex in move if last_move[vertex] == at]
    return np.array(steps, np.int8)


def _tour(made: list[list[int]], start: int | None) -> list[int]:
    around = defaultdict(list)
    for one, other in made:
        around[one].append(other)
        around[other].append(one)
    tour = [min(around, key=lambda vertex: len(around[vertex])) if start is None else start]
    while len(tour) < len(around):
        tour.append(next(x for x in around[tour[-1]] if x not in tour[-2:]))
    return tour


def search(job: FlatJob, inside: tuple[int, int]) -> Order:
    """The best that it finds among the squares in reach of one; empty, if it finds none."""
    question = job.on_graph().question
    start = question.ends[0] if question.ends else None
    moves = _moves_in_order(question.graph, _heights(job, inside))
    if not moves or (steps := _steps(moves, start)) is None:
        return np.empty(0, np.int32)
    made = np.array(moves)[Beam(steps, question.closed, start is not None, _WIDTH).run()].tolist()
    return np.array(_tour(made, start) if made else [], np.int32)
