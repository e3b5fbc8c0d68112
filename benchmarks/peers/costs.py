"""Cheapest paths. A peer is a function from a terrain to its best call: `find(start, goal)`,
which returns a path, if `paths` is true, or else `fill(start)`, which returns a map of costs.
"""

from functools import partial

import numpy as np
import pytest

from .graphs import MOVES, arcs, number, tcod_finder


def weighted(terrain):
    both_ways = arcs(terrain.board)
    return both_ways, terrain.costs.reshape(-1)[both_ways[:, 1]]


def scipy(terrain, paths):
    csgraph = pytest.importorskip("scipy.sparse.csgraph")
    graph = terrain.board.adjacency()
    graph.data[:] = terrain.costs.reshape(-1)[graph.indices]
    search = partial(csgraph.dijkstra, graph, min_only=True, return_predecessors=paths)

    def find(start, goal):
        parents, path = (
            search(indices=number(terrain.board, start))[1],
            [number(terrain.board, goal)],
        )
        while (parent := parents.item(path[-1])) >= 0:
            path.append(parent)
        return np.column_stack(np.divmod(path[::-1], terrain.costs.shape[1]))

    return find if paths else lambda start: search(indices=number(terrain.board, start))


def scikit_image(terrain, paths):
    finder = pytest.importorskip("skimage.graph").MCP(terrain.costs, offsets=MOVES)

    def find(start, goal):
        finder.find_costs([start], [goal])
        return finder.traceback(goal)

    return find if paths else lambda start: finder.find_costs([start])[0] - terrain.costs[start]


def tcod(terrain, paths):
    library = pytest.importorskip("tcod.path")
    cost = np.where(terrain.board.blocked, 0, terrain.costs).astype(np.int8)
    edge_map = np.zeros((5, 5), np.int32)
    edge_map[tuple(np.add(MOVES, 2).T)] = 1

    def fill(start):
        totals = library.maxarray(cost.shape, np.int32)
        totals[start] = 0
        return library.dijkstra2d(totals, cost, edge_map=edge_map, out=totals)

    return tcod_finder(cost) if paths else fill


def w9(algorithm, terrain, paths):
    both_ways, weights = weighted(terrain)
    places = np.argwhere(np.ones(terrain.costs.shape, bool)) / 5**0.5 / 1.000001
    graph = pytest.importorskip("w9_pathfinding.envs").Graph(
        terrain.costs.size,
        edges=list(zip(*both_ways.T.tolist(), weights.tolist(), strict=True)),
        coordinates=places.tolist(),
    )
    finder = getattr(pytest.importorskip("w9_pathfinding.pf"), algorithm)(graph)
    cols = terrain.costs.shape[1]
    return lambda *ends: [
        divmod(at, cols) for at in finder.find_path(*(number(terrain.board, end) for end in ends))
    ]


PEERS = {
    "SciPy": scipy,
    "scikit-image": scikit_image,
    "tcod": tcod,
    "w9 BiDijkstra": partial(w9, "BiDijkstra"),
}
