"""Shortest paths. A peer is a function from a board to `find(start, goal)`, which returns the
number of moves of the path that it found, or -1.
"""

import contextlib
import warnings

import numpy as np
import pytest

from knightfast.reference.astar import knight_distance

from .graphs import arcs, edges, number, tcod_finder


def _estimate(board, goal):
    """The exact edgeless distance, nudged so that ties go to the square nearest the goal."""
    cols, (goal_row, goal_col) = board.shape[1], goal
    return lambda at: (
        1.0001 * knight_distance(abs(at // cols - goal_row), abs(at % cols - goal_col))
    )


def scipy_search(board):
    """SciPy's bare breadth-first search: the order of the squares and their parents."""
    sparse = pytest.importorskip("scipy.sparse")
    csgraph = pytest.importorskip("scipy.sparse.csgraph")
    sources, targets = arcs(board).T.astype(np.int32)
    size = board.blocked.size
    graph = sparse.csr_array((np.ones(len(sources)), (sources, targets)), shape=(size, size))
    return lambda start: csgraph.breadth_first_order(graph, number(board, start), directed=True)


def scipy(board):
    search = scipy_search(board)

    def find(start, goal):
        parents = search(start)[1]
        path = [number(board, goal)]
        while (parent := parents.item(path[-1])) >= 0:
            path.append(parent)
        return len(path) - 1 if path[-1] == number(board, start) else -1

    return find


def igraph(board):
    graph = pytest.importorskip("igraph").Graph(board.blocked.size, edges(board))

    def find(start, goal):
        estimate = _estimate(board, goal)
        ends = number(board, start), number(board, goal)
        with warnings.catch_warnings(action="ignore"):  # it warns where there is no path
            return len(graph.get_shortest_path_astar(*ends, lambda _, at, __: estimate(at))) - 1

    return find


def rustworkx(board):
    library = pytest.importorskip("rustworkx")
    graph = library.PyGraph()
    graph.add_nodes_from(range(board.blocked.size))
    graph.add_edges_from([(u, v, 1.0) for u, v in edges(board).tolist()])

    def find(start, goal):
        arrived, estimate = number(board, goal).__eq__, _estimate(board, goal)
        with contextlib.suppress(library.NoPathFound):
            source = number(board, start)
            return len(library.astar_shortest_path(graph, source, arrived, float, estimate)) - 1
        return -1

    return find


def networkx(board):
    library = pytest.importorskip("networkx")
    graph = library.empty_graph(np.flatnonzero(~board.blocked).tolist())
    graph.add_edges_from(edges(board).tolist())

    def find(start, goal):
        estimate = _estimate(board, goal)
        ends = number(board, start), number(board, goal)
        with contextlib.suppress(library.NetworkXNoPath):
            return len(library.astar_path(graph, *ends, lambda at, _: estimate(at))) - 1
        return -1

    return find


def tcod(board):
    path_of = tcod_finder((~board.blocked).astype(np.int8))

    def find(start, goal):
        path = path_of(start, goal)
        return len(path) - 1 if tuple(path[0]) == start else -1

    return find


def _w9(board, algorithm):
    envs = pytest.importorskip("w9_pathfinding.envs")
    places = np.argwhere(np.ones(board.shape, bool)) / 5**0.5 / 1.000001
    graph = envs.Graph(
        board.blocked.size, directed=False, edges=edges(board).tolist(), coordinates=places.tolist()
    )
    finder = getattr(pytest.importorskip("w9_pathfinding.pf"), algorithm)(graph)
    return lambda *ends: len(finder.find_path(*(number(board, end) for end in ends))) - 1


PEERS = {
    "SciPy": scipy,
    "igraph": igraph,
    "rustworkx": rustworkx,
    "networkx": networkx,
    "tcod": tcod,
    "w9 AStar": lambda board: _w9(board, "AStar"),
    "w9 BiBFS": lambda board: _w9(board, "BiBFS"),
}
