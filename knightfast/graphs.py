"""Tours of any graph: the knight in a cube, on a Klein bottle, or on hexagons.

A graph is a square, symmetric adjacency matrix, from NumPy or SciPy, or an undirected networkx
graph. Loops and weights are ignored.
"""

from collections.abc import Callable, Hashable, Sequence
from itertools import combinations
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._core.arguments import Integer, check_flag, is_integer, seed_word, show
from ._core.arrays import as_grid, first_where, is_masked, parts
from ._core.pieces import PieceLike, as_piece, moves_of
from ._core.stopping import paced, time_limit
from .errors import MAX_LISTED, BoardTooLargeError, NoTourError
from .tours import counting, solve
from .tours.graph import GraphQuestion, check_moves
from .tours.question import RefutedError, check_leaper

__all__ = ["box", "count_tours", "tour"]

_HOLDS_NAN = "graph holds NaN; use 0 where there is no edge"


class _Given(NamedTuple):
    size: int
    moves: NDArray[np.int32]  # each once, as its lesser vertex and its greater
    nodes: list[Hashable] | None = None  # of a networkx graph


def _distinct(pairs: NDArray[np.integer], size: int) -> NDArray[np.int32]:
    """Some pairs of vertices as moves, in order."""
    keys = np.sort(pairs.min(axis=1).astype(np.int64) * size + pairs.max(axis=1))
    keys = keys[np.diff(keys, prepend=-1) > 0]
    moves = np.column_stack(np.divmod(keys, size)).astype(np.int32)
    return moves.compress(moves[:, 0] != moves[:, 1], axis=0)


def _from_networkx(graph: Any) -> _Given:
    if graph.is_directed():
        raise ValueError("graph must be undirected; pass its .to_undirected()")
    nodes = list(graph)
    index = {node: at for at, node in enumerate(paced(nodes))}
    pairs = np.array([(index[a], index[b]) for a, b in paced(graph.edges())], np.int64)
    return _Given(len(nodes), _distinct(pairs.reshape(-1, 2), max(len(nodes), 1)), nodes)


def _entries(matrix: Any) -> NDArray[np.int64]:
    """The row and the column of each entry that is not 0."""
    if isinstance(matrix, np.ndarray):
        if first_where(lambda part: matrix[part] != matrix[part], matrix.shape):
            raise ValueError(_HOLDS_NAN)
        found = (
            np.add(np.argwhere(matrix[x]), (x[0].start, x[1].start)) for x in parts(matrix.shape)
        )
        return np.concatenate(list(found))
    check_moves(matrix.shape[0], matrix.nnz // 2)
    entries = matrix.tocoo(copy=True)
    entries.sum_duplicates()
    if np.isnan(entries.data).any():
        raise ValueError(_HOLDS_NAN)
    return np.array([entries.row, entries.col], np.int64).T.compress(entries.data != 0, axis=0)


def _from_matrix(graph: Any) -> _Given:
    matrix = graph if hasattr(graph, "tocoo") else as_grid(graph, "graph")
    if matrix.dtype.kind not in "biuf":
        raise TypeError(
            f"graph must be a matrix of numbers, or a networkx graph, not {show(graph)}"
        )
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"graph must be a square matrix, not one of shape {matrix.shape}")
    size = matrix.shape[0]
    entries = _entries(np.asarray(np.ma.filled(matrix, 0)) if is_masked(matrix) else matrix)
    keys, mirrored = np.sort(entries @ (size, 1)), np.sort(entries @ (1, size))
    if (keys != mirrored).any():
        row, col = divmod(int(np.setdiff1d(keys, mirrored)[0]), size)
        raise ValueError(
            f"graph must be symmetric, but it has an edge at [{row}, {col}] and none at "
            f"[{col}, {row}]; for an edge either way, pass graph + graph.T"
        )
    return _Given(size, _distinct(entries[entries[:, 0] < entries[:, 1]], max(size, 1)))


def _vertex(given: _Given, vertex: object, name: str) -> int | None:
    if vertex is None:
        return None
    if given.nodes is not None:
        if vertex not in given.nodes:
            raise ValueError(f"{name} {show(vertex)} is not a node of the graph")
        return given.nodes.index(vertex)
    if not is_integer(vertex):
        raise TypeError(f"{name} must be a vertex's number, not {show(vertex)}")
    if not 0 <= vertex < given.size:
        raise ValueError(f"{name} must be from 0 to {given.size - 1:,}, not {show(vertex)}")
    return int(vertex)


def _ask(
    graph: Any, start: object, end: object, closed: bool
) -> tuple[_Given, int | None, int | None]:
    check_flag(closed, "closed")
    given = _from_networkx(graph) if hasattr(graph, "is_directed") else _from_matrix(graph)
    if given.size == 0:
        raise ValueError("graph has no vertex, so there is nothing to tour")
    check_moves(given.size, len(given.moves))
    first, last = _vertex(given, start, "start"), _vertex(given, end, "end")
    if first is not None and first == last and given.size > 1:
        raise ValueError(
            f"start and end are both {show(start)}, but a tour visits a vertex once; "
            "for a tour that can return to its start, use closed=True and no end"
        )
    return given, first, last


def _question(
    given: _Given, start: int | None, end: int | None, closed: bool
) -> tuple[GraphQuestion, Callable[[NDArray[np.integer]], NDArray[np.int64]]]:
    def name(vertex: int) -> str:
        return str(vertex) if given.nodes is None else show(given.nodes[vertex])

    return solve.ask_of_graph(given.size, given.moves, start, end, bool(closed), name)


def tour(
    graph: Any,
    *,
    start: Hashable | None = None,
    end: Hashable | None = None,
    closed: bool = False,
    seed: "Integer | None" = None,
    timeout: float | None = 60.0,
) -> Any:
    """Every vertex, in the order of a tour: an int64 array, or for networkx a list of its nodes.

    Raises `NoTourError` if it is proved that there is none, and `TimeoutError` if that is undecided
    after `timeout` seconds. With an integer `seed`, the tour is random.

    >>> tour([[0, 1, 1], [1, 0, 0], [1, 0, 0]], start=2).tolist()
    [2, 0, 1]
    """
    with time_limit(timeout):
        given, first, last = _ask(graph, start, end, closed)
        word = seed_word(seed)
        try:
            question, restore = _question(given, first, last, closed)
            order = restore(solve.search_graph(question, word))
        except RefutedError as reason:
            kind = "closed tour" if closed else "tour"
            raise NoTourError(f"there is no such {kind} of this graph: {reason}") from None
    return order if given.nodes is None else [given.nodes[at] for at in order.tolist()]


def count_tours(
    graph: Any,
    *,
    start: Hashable | None = None,
    end: Hashable | None = None,
    closed: bool = False,
    limit: "Integer | None" = None,
    timeout: float | None = None,
) -> int:
    """How many tours there are, counted as on a board; or `limit`, if that is fewer.

    >>> count_tours(1 - np.eye(5), closed=True)
    12
    """
    most = counting.as_limit(limit)
    with time_limit(timeout):
        given, first, last = _ask(graph, start, end, closed)
        ends = (first is not None) + (last is not None)
        goes_either_way = ends == 1 if closed else ends == 0
        times = 2 if goes_either_way else 1
        try:
            question, _ = _question(given, first, last, closed)
        except RefutedError:
            return 0
        return counting.count_on_graph(question, times, most, limit is timeout is None)


def box(shape: Sequence[Integer], *, piece: PieceLike = "knight") -> Any:
    """The `scipy.sparse.csr_array` of a box with any number of sides.

    A move is a leap along any two of its axes. Cells are numbered as by `np.ravel_multi_index`.
    """
    try:
        from scipy.sparse import csr_array
    except ImportError as error:
        raise ImportError("box() needs SciPy: install it (pip install scipy)") from error
    is_listed = isinstance(shape, tuple | list) or getattr(shape, "ndim", 0) == 1
    if not (is_listed and all(map(is_integer, shape))):
        raise TypeError(f"shape must be a tuple of integers, such as (8, 8, 8), not {show(shape)}")
    if not len(shape) or min(shape) < 1:
        raise ValueError(f"shape must have sides of at least 1, not {show(shape)}")
    leaper = as_piece(piece)
    check_leaper(leaper)
    sides = [int(side) for side in shape if side > 1]
    sides += [1] * max(2 - len(sides), 0)  # a leap such as (0, 1) needs only one axis
    size, pairs = prod(sides), list(combinations(range(len(sides)), 2))
    if size * len(pairs) * len(moves_of(leaper)) > 8 * MAX_LISTED:
        raise BoardTooLargeError(
            f"the cells of this box times its moves pass the limit of {8 * MAX_LISTED:,}"
        )
    cells = np.arange(size, dtype=np.int32).reshape(sides)
    found = [np.empty((2, 0), np.int32)]
    for axes in pairs:
        plane = np.moveaxis(cells, axes, (0, 1))
        for move in moves_of(leaper):
            if abs(move[0]) < plane.shape[0] and abs(move[1]) < plane.shape[1]:
                source = tuple(slice(max(-x, 0), -x if x > 0 else None) for x in move)
                target = tuple(slice(max(x, 0), x if x < 0 else None) for x in move)
                found.append(np.stack([plane[source].ravel(), plane[target].ravel()]))
    rows, cols = np.concatenate(found, axis=1)
    matrix = csr_array((np.ones(len(rows)), (rows, cols)), shape=(size, size))
    matrix.data[:] = 1  # a leap along one axis is in several planes
    return matrix
