"""Shortest and cheapest paths, and maps."""

from functools import cache, partial

import numpy as np
import pytest

import knightfast as kf
from knightfast.cli.workloads import far_apart, random_board

from .. import boards, tuned
from ..peers import costs as cost_peers
from ..peers import paths as peers
from .comparison import SORT, US, compare, for_each

PAIRS = 20
BFS, BOTH_WAYS = '`method="bfs"`', "w9 BiBFS"
OF_PAIRS = {"queries": PAIRS, "answer": list}


@cache
def scattered(side, share):
    board = random_board(side, share)
    return board, boards.connected_pairs(board, PAIRS)


def finder(solver, board, method="auto"):
    def find(start, goal):
        try:
            return len(kf.shortest_path(board, start, goal, method=method).squares) - 1
        except kf.NoPathError:
            return -1

    if solver == BFS:
        return finder(US, board, "bfs")
    return find if solver == US else peers.PEERS[solver](board)


@compare("more", "A*, 1000×1000, half blocked", [SORT], 1000, 0.5, **OF_PAIRS)
@compare("more", "A*, 1000×1000, 20% blocked", [SORT], 1000, 0.2, **OF_PAIRS)
@compare("more", "A*, 400×400, 20% blocked", [SORT], 400, 0.2, **OF_PAIRS)
@compare(
    "loops",
    "A*, 400×400, half blocked",
    ["reference", "tuned Python"],
    400,
    0.5,
    quick=2,
    **OF_PAIRS,
)
def astar(solver, side, share):
    board, pairs = scattered(side, share)
    if solver == US:
        return for_each(finder(US, board, "astar"), pairs)
    find = (
        partial(kf.reference.shortest_path, board) if solver == "reference" else tuned.astar(board)
    )
    return for_each(lambda *ends: len(find(*ends)) - 1, pairs)


@compare("more", "The textbook A*, 400×400, half blocked", [SORT], quick=1)
def textbook(_):
    board = random_board(400, 0.5)
    return partial(kf.study.astar, board, *far_apart(board))


@compare("paths", "60% blocked", ["SciPy"], 0.6, **OF_PAIRS)
@compare("paths", "20% blocked", peers.PEERS, 0.2, quick=1, once=[*peers.PEERS][1:], **OF_PAIRS)
def random_pairs(solver, share):
    board, pairs = scattered(1000, share)
    return for_each(finder(solver, board), pairs)


@compare("weakest", "A path of 10 moves, 1000×1000", ["w9 AStar"], **OF_PAIRS)
def near(solver):
    board, _ = scattered(1000, 0.2)
    return for_each(finder(solver, board), boards.near_pairs(board, count=PAIRS))


@compare("weakest", "No path to a walled-in goal, 1000×1000", [BOTH_WAYS], **OF_PAIRS)
def walled_in(solver):
    (board, pairs), goal = scattered(1000, 0.2), (700, 600)
    find = finder(solver, boards.walled_in(board, goal, room=2))
    return for_each(find, [(start, goal) for start, _ in pairs])


def strip():
    return random_board(1000, 0.1).blocked.reshape(5, -1)


@compare("weakest", "A path on 5×200000, 10% blocked", [BFS], strip, "knight", **OF_PAIRS)
@compare(
    "weakest",
    "A horse's path through a maze",
    [BFS],
    partial(boards.maze, 1000),
    "horse",
    **OF_PAIRS,
)
@compare(
    "weakest",
    "A path along a winding corridor",
    [BFS],
    partial(boards.serpentine, 1000, 2),
    "knight",
    **OF_PAIRS,
)
@compare("paths", "A maze", ["SciPy"], partial(boards.maze, 1000), "knight", **OF_PAIRS)
def awkward(solver, mask, piece):
    board = kf.Board.from_mask(mask(), piece=piece)
    return for_each(finder(solver, board), boards.connected_pairs(board, PAIRS))


@compare("paths", "`distance_map`, 20% blocked", ["SciPy"], quick=1)
def distance_map(solver):
    board, [(start, _), *_] = scattered(1000, 0.2)
    return partial(
        partial(kf.distance_map, board) if solver == US else peers.scipy_search(board), start
    )


@compare("paths", "`distance_map`, a torus, 20% blocked", ["SciPy"], quick=1)
def torus_map(solver):
    flat, [(start, _), *_] = scattered(1000, 0.2)
    board = kf.Board.from_mask(flat.blocked, wrap="both")
    if solver == US:
        return partial(kf.distance_map, board, start)
    search = pytest.importorskip("scipy.sparse.csgraph").breadth_first_order
    return partial(search, board.adjacency(), 1000 * start[0] + start[1], directed=True)


@compare("more", "All pairs of the squares of 30×30", [SORT], 30, None)
@compare("more", "All pairs of 200 squares of 300×300", [SORT], 300, 200, quick=1)
def all_pairs(_, side, count):
    board = random_board(side, 0.2)
    squares = np.random.default_rng(0).permutation(np.argwhere(~board.blocked))[:count]
    return partial(kf.distances, board, squares[:, None], squares)


@cache
def terrain_of(side, whole):
    (board, pairs), rng = scattered(side, 0.2), np.random.default_rng(1)
    costs = rng.integers(1, 10, board.shape) if whole else rng.random(board.shape)
    return kf.Terrain(np.where(board.blocked, np.inf, costs)), pairs


def total(costs):
    costs = np.asarray(costs, float)
    return round(float(costs[costs < 10**9].sum()), 2)


@compare("more", "`cost_map`, 200×200, costs 1–9", [SORT], 200, True)
@compare("costs", "`cost_map`, fractional costs", ["SciPy"], 1000, False, quick=1, answer=total)
@compare(
    "costs",
    "`cost_map`, costs 1–9",
    ["SciPy", "scikit-image", "tcod"],
    1000,
    True,
    quick=1,
    answer=total,
)
def cost_map(solver, side, whole):
    terrain, [(start, _), *_] = terrain_of(side, whole)
    fill = (
        partial(kf.cost_map, terrain) if solver == US else cost_peers.PEERS[solver](terrain, False)
    )
    return partial(fill, start)


def costs_of(paths):
    return [terrain_of(1000, True)[0].costs[tuple(path[1:].T)].sum() for path in paths]


@compare(
    "costs",
    "`cheapest_path`, costs 1–9",
    [SORT, *cost_peers.PEERS],
    quick=1,
    queries=PAIRS,
    answer=costs_of,
    once=[*cost_peers.PEERS],
)
def cheapest_path(solver):
    terrain, pairs = terrain_of(1000, True)
    find = (
        partial(kf.cheapest_path, terrain)
        if solver == US
        else cost_peers.PEERS[solver](terrain, True)
    )
    return for_each(lambda *ends: np.asarray(find(*ends)), pairs)
