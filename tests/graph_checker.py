"""An independent judge for boards that wrap, and pieces with several leaps."""

import heapq
from itertools import pairwise, product

import numpy as np

from .checker import LEAPS


def graph_of(board):
    """Each free square's neighbours."""
    blocked, piece, wrap = board.blocked, board.piece, board.wrap
    names = {name: [leap] for name, leap in LEAPS.items()} | {"king": [(0, 1), (1, 1)]}
    leaps = names[piece] if isinstance(piece, str) else np.reshape(piece, (-1, 2)).tolist()
    found = {square: set() for square in map(tuple, np.argwhere(~blocked).tolist())}
    for (row, col), leap, order, i, j in product(found, leaps, *[(1, -1)] * 3):
        r, c = row + i * leap[::order][0], col + j * leap[::order][1]
        r %= blocked.shape[0] if wrap in ("rows", "both") else 10**9
        c %= blocked.shape[1] if wrap in ("cols", "both") else 10**9
        if (r, c) in found and (r, c) != (row, col):
            found[row, col].add((r, c))
    return found


def is_closed(around, squares):
    return len(squares) > 2 and squares[0] in around[squares[-1]]


def check_walk(around, squares):
    assert all(other in around[one] for one, other in pairwise(map(tuple, squares)))


def check_tour(tour, start=None, end=None, closed=False):
    around, squares = graph_of(tour.board), list(tour)
    check_walk(around, squares)
    assert sorted(squares) == sorted(around) and tour.closed == is_closed(around, squares) >= closed
    assert squares[0] == tuple(start or squares[0]) and squares[-1] == tuple(end or squares[-1])


def every_tour(around):
    paths = [[square] for square in sorted(around)]
    for _ in range(len(around) - 1):
        paths = [[*x, y] for x in paths for y in sorted(around[x[-1]]) if y not in x]
    return paths


def cheapest(around, costs, starts):
    """Each square's least cost, the fewest moves for that, and the number of such paths."""
    best, heap = {}, [(0.0, 0, start, 1) for start in sorted(starts)]
    while heap:
        cost, moves, square, ways = heapq.heappop(heap)
        while heap and heap[0][:3] == (cost, moves, square):
            ways += heapq.heappop(heap)[3]
        if square not in best:
            best[square] = cost, moves, ways
            for other in around[square]:
                heapq.heappush(heap, (cost + costs[other], moves + 1, other, ways))
    return best
