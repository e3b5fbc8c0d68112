"""A* where each square costs something to land on."""

import heapq

import numpy as np

from .._core.squares import Square, SquareLike
from ..board import geometry_of
from ..paths.ends import no_path
from ..paths.result import ShortestPath
from ..paths.terrain import Terrain, TerrainLike
from .astar import lower_bound
from .moves import gaps, moves_of, neighbours


def cheapest_path(terrain: TerrainLike, start: SquareLike, goal: SquareLike) -> ShortestPath:
    """A cheapest path, as `knightfast.cheapest_path` gives one, from one start to one goal.

    >>> cheapest_path([[1, 1, 1], [1, 1, 9], [1, 1, 1]], "a3", "c1").cost
    4.0
    """
    terrain = terrain if isinstance(terrain, Terrain) else Terrain(terrain)
    geometry, costs = geometry_of(terrain.board), terrain.costs
    source, target = geometry.free_square(start, "start"), geometry.free_square(goal, "goal")
    bound, least = lower_bound(geometry, "auto"), float(costs.min())
    leaps = moves_of(geometry.piece)

    best = {source: (0.0, 0)}  # a path is better if it costs less, or else if it has fewer moves
    parent: dict[Square, Square] = {}
    open_list = [(0.0, 0.0, best[source], source)]
    expanded = 0
    while open_list:
        _, _, (cost, moves), square = heapq.heappop(open_list)
        if (cost, moves) > best[square]:
            continue  # a better path has been found since
        if square == target:
            path = [square]
            while path[-1] != source:
                path.append(parent[path[-1]])
            squares = np.array(path[::-1], np.int64)
            return ShortestPath(terrain.board, squares, expanded, cost, engine="reference")
        expanded += 1
        for child in neighbours(geometry, square, leaps):
            offer = cost + costs.item(child), moves + 1
            if child not in best or offer < best[child]:
                best[child], parent[child] = offer, square
                left = bound(*gaps(geometry, child, target))
                heapq.heappush(open_list, (offer[0] + least * left, offer[1] + left, offer, child))
    raise no_path(geometry, source, target)
