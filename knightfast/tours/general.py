"""The graph of a general board: one that wraps, or whose piece has several leaps."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import parts
from .._core.links import targets_of
from .._core.squares import describe
from .._core.stopping import Watch, paced
from .._kernels.graphs.rotations import Rotator
from .graph import Graph
from .question import Pair, Question, RefutedError, shape_of


def _pairs(moves: Iterable[Pair], vertex_at: NDArray[np.int32], watch: Watch) -> NDArray[np.int32]:
    found = [sorted(map(vertex_at.item, move)) for move in paced(sorted(moves), watch)]
    return np.array(found, np.int32).reshape(-1, 2)


def _in_reading_order(question: Question, watch: Watch) -> Graph:
    """It lacks the forbidden moves."""
    geometry, cols = question.geometry, shape_of(question.geometry)[1]
    targets, free = targets_of(geometry, watch), ~geometry.blocked
    for move in paced(question.conditions.forbidden, watch):
        one, other = (row * cols + col for row, col in move)
        targets[one, targets[one] == other] = -1
    vertex_at = (free.cumsum(dtype=np.int32) - 1).reshape(free.shape)
    moves = []
    for rows, _ in parts((len(targets), max(targets.shape[1], 1)), watch):
        some = targets[rows]
        ones, ways = (some > np.arange(rows.start, rows.stop)[:, None]).nonzero()
        moves.append(vertex_at.take(np.column_stack([ones + rows.start, some[ones, ways]])))
    required = _pairs(question.conditions.required, vertex_at, watch)
    return Graph(
        np.argwhere(free).astype(np.int32, order="C"),
        vertex_at,
        np.concatenate(moves),
        required,
        None,
    )


def _check_colours(question: Question, graph: Graph) -> None:
    assert graph.darks is not None
    excess = 2 * graph.darks - graph.size
    ends = [1 if graph.vertex_at[square] < graph.darks else -1 for square in question.ends]
    is_astray = -excess in ends if excess else abs(sum(ends)) == 2
    if abs(excess) > (not question.closed) or is_astray:
        raise RefutedError(
            "the colours do not balance. The squares fall into two sets that every move goes "
            f"between, of {graph.darks:,} and {graph.size - graph.darks:,}"
        )


def graph_of(question: Question, watch: Watch) -> Graph:
    """For two squares or more. The graph itself is asked whether it has two colours.

    It raises `RefutedError` if a square is cut off or has too few moves, or if the colours do not
    balance. So no engine meets such a graph.
    """
    graph = _in_reading_order(question, watch)

    def name(vertex: np.integer | int) -> str:
        return describe(question.geometry.shape, tuple(graph.squares[vertex].tolist()))

    distances, degrees = Rotator(graph.size, graph.moves, graph.required[:0], watch).survey()
    if distances.min() < 0:
        raise RefutedError(
            f"the board is in pieces; no moves join {name(0)} to {name(distances.argmin())}"
        )
    given = [] if question.closed else [graph.vertex_at.item(square) for square in question.ends]
    dead_ends = [x for x in np.flatnonzero(degrees < 2)[:5] if x not in given]
    if len(dead_ends) > (0 if question.closed else 2 - len(given)):
        raise RefutedError(
            f"square {name(dead_ends[0])} has one move, and the tour has no end to spare for it"
        )
    light = (distances & 1).astype(np.bool_)
    if any(
        np.equal(*light[graph.moves[rows]].T).any() for (rows,) in parts((len(graph.moves),), watch)
    ):
        return graph
    order = light.argsort(kind="stable")
    renamed = np.empty(graph.size, np.int32)
    renamed[order] = np.arange(graph.size)
    for pairs in graph.moves, graph.required:
        for (rows,) in parts((len(pairs),), watch):
            ones, others = renamed[pairs[rows]].T
            pairs[rows, 0], pairs[rows, 1] = np.minimum(ones, others), np.maximum(ones, others)
    darks = graph.size - int(np.count_nonzero(light))
    graph = Graph(
        graph.squares[order], renamed[graph.vertex_at], graph.moves, graph.required, darks
    )
    _check_colours(question, graph)
    return graph
