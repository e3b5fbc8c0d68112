"""Paths on boards with blocked squares."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import knightfast as kf
from knightfast._kernels.paths.astar import bound
from knightfast.cli.workloads import random_board
from knightfast.paths.query import Strategy

from .. import checker
from ..strategies import LEAPERS, boards, free_squares, squares, sweep

PIECES = [*LEAPERS, "horse", "horse", (6, 7), (7, 7), (0, 7), (1, 10**30)]
SOLVERS = [
    kf.shortest_path,
    lambda *query: kf.shortest_path(*query, method="bfs"),
    lambda *query: kf.shortest_path(*query, method="astar"),
    lambda *query: kf.shortest_path(*query, method="astar", heuristic="euclidean"),
    kf.reference.shortest_path,
    lambda *query: kf.reference.shortest_path(*query, heuristic="euclidean"),
]


def check_solvers(board, start, goal, moves, solvers=SOLVERS):
    for solve in solvers:
        if moves < 0:
            with pytest.raises(kf.NoPathError):
                solve(board, start, goal)
        else:
            checker.check_path(solve(board, start, goal), start, goal, moves)


@given(boards(25, PIECES), st.data())
def test_every_method_agrees_with_the_checker(board, data):
    start, goal = data.draw(squares(board)), data.draw(squares(board))
    expected = checker.distances(board.blocked, board.piece, start)
    check_solvers(board, start, goal, expected[goal])
    found = kf.distance_map(board, start)
    assert found.dtype == np.int32 and (found == expected).all()
    assert (kf.distances(board, start, free_squares(board)) == expected[~board.blocked]).all()


@pytest.mark.parametrize("piece", ["knight", "horse", "zebra", "camel", (0, 1), (1, 1), (6, 7)])
@pytest.mark.parametrize("share", sweep([0.15, 0.35, 0.62], [0.35]))
@pytest.mark.slow
def test_long_queries_on_one_board(piece, share):
    """These outlast the brief stages, and reuse a workspace."""
    rng = np.random.default_rng(5)
    board = kf.Board.from_mask(rng.random((131, 170)) < share, piece=piece)
    free = free_squares(board)
    start, *goals = (free[k] for k in rng.integers(len(free), size=80))
    expected = checker.distances(board.blocked, piece, start)
    for goal in goals:
        check_solvers(board, start, goal, expected[goal], SOLVERS[:3])
    assert kf.distances(board, start, goals, workers=3).tolist() == [expected[x] for x in goals]
    assert (kf.distance_map(board, start) == expected).all()


@pytest.mark.parametrize("way", [Strategy.TIGHTEST, Strategy.EUCLIDEAN])
@pytest.mark.parametrize("leap", [(1, 2), (1, 3), (2, 3), (0, 1), (2, 2), (2, 4), (3, 8)])
def test_heuristics_are_consistent(way, leap):
    assert bound(way, 0, 0, *leap) == 0
    field = np.zeros((61, 61), bool)
    for far in 0, 2**31 - 100:
        for square in np.ndindex(field.shape):
            here = bound(way, far + square[0] - 30, far + square[1] - 30, *leap)
            for row, col in checker.successors(field, leap, square):
                assert here <= 1 + bound(way, far + row - 30, far + col - 30, *leap)


def test_better_bounds_expand_less():
    board = kf.Board(200, blocked=[(0, 0)])
    expanded = [solve(board, (5, 5), (190, 120)).expanded for solve in SOLVERS[1:4]]
    assert expanded[0] > expanded[2] > expanded[1] > 0


@pytest.mark.parametrize("piece", ["knight", "horse"])
@pytest.mark.parametrize("room", [1, 9, 40])
def test_walled_in(piece, room):
    mask = np.zeros((300, 300), bool)
    mask[98 : 102 + room, 98 : 102 + room] = True
    mask[100 : 100 + room, 100 : 100 + room] = False
    board = kf.Board.from_mask(mask, piece=piece)
    assert kf.distances(board, [(0, 0), (100, 100)], [(100, 100), (0, 0)]).tolist() == [-1, -1]


def test_the_horse_cannot_always_come_back():
    board = kf.Board(8, blocked=["d5"], piece="horse")
    assert (kf.distance(board, "e6", "d4"), kf.distance(board, "d4", "e6")) == (1, 3)


def test_one_board_serves_many_threads():
    board = random_board(300, 0.4)
    free = np.argwhere(~board.blocked)
    starts, goals = free[np.random.default_rng(0).integers(len(free), size=(2, 400))]
    expected = [kf.distance_map(board, s)[tuple(g)] for s, g in zip(starts, goals, strict=True)]
    shared = kf.Board.from_mask(board.blocked)
    with ThreadPoolExecutor(8) as pool:
        found = pool.map(lambda s, g: kf.distances(shared, s, g), starts, goals)
    assert list(found) == expected == kf.distances(shared, starts, goals, workers=-1).tolist()


def test_the_result():
    path = kf.shortest_path(8, "e2", "e4", method="astar")
    assert path.squares.dtype == np.int64 and not path.squares.flags.writeable
    assert path.names()[::2] == ["e2", "e4"] and path.board == kf.Board(8)
    assert pickle.loads(pickle.dumps(path)) == path != kf.shortest_path(8, "e4", "e2")


def test_batches_broadcast():
    grid = np.moveaxis(np.indices((8, 8), np.uint8), 0, -1)
    found = kf.distances(8, grid[:, :, None, None], grid)
    assert found.shape == (8, 8, 8, 8) and found.dtype == np.int64
    assert (found[7, 0] == kf.distance_map(8, "a1")).all()
    assert kf.distances(8, np.array(["a1", "h8"]), [(7, 0)]).tolist() == [0, 6]
    assert kf.distances(8, [], []).shape == kf.distances(8, "a1", np.empty((0, 2))).shape == (0,)


HOLE = kf.Board(8, blocked=["d4"])
MANY = np.broadcast_to(0, (10**9, 2))


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: kf.distance(8, (0, -1), "a1"), ValueError, r"start \(0, -1\) is off"),
        (lambda: kf.distance(8, "a1", (1.0, 2)), TypeError, "goal.*1.0"),
        (lambda: kf.distance(8, (True, 2), "a1"), TypeError, "start"),
        (lambda: kf.distance(HOLE, "a1", "d4"), ValueError, "goal 'd4' is blocked"),
        (lambda: kf.shortest_path(8, "a1", "a2", method="dfs"), ValueError, "method.*dfs"),
        (lambda: kf.shortest_path(8, "a1", "a2", heuristic=None), ValueError, "heuristic"),
        (lambda: kf.distances(HOLE, "a1", ["a2", "d4"]), ValueError, r"goals\[1\].*blocked"),
        (lambda: kf.distances(8, ["a2", "z9"], "a1"), ValueError, r"starts\[1\] 'z9'"),
        (lambda: kf.distances(8, np.array([[0, 0], [0, 8]]), "a1"), ValueError, r"starts\[1\]"),
        (lambda: kf.distances(8, "a1", np.array([[0, 0], [-1, 0]])), ValueError, r"goals\[1\]"),
        (lambda: kf.distances(8, [(0, 2**70)], "a1"), kf.BoardTooLargeError, r"starts\[0\]"),
        (lambda: kf.distances(None, np.array([[0, 2**61]]), (0, 0)), kf.BoardTooLargeError, "60"),
        (lambda: kf.distances(8, np.zeros((3, 2)), "a1"), TypeError, "float64"),
        (lambda: kf.distances(8, np.zeros((3, 3), int), "a1"), ValueError, r"\(3, 3\)"),
        (lambda: kf.distances(8, ["a1"] * 2, ["a1"] * 3), ValueError, "broadcast"),
        (lambda: kf.distances(8, "a1", "a1", workers=0), ValueError, "workers"),
        (
            lambda: kf.distances(8, np.broadcast_to(0, (10**11, 2)), "a1"),
            kf.BoardTooLargeError,
            "starts",
        ),
        (lambda: kf.distances(HOLE, MANY, MANY[:, None]), kf.BoardTooLargeError, "batch"),
        (lambda: kf.distance_map(None, (0, 0)), ValueError, "edges"),
        (lambda: kf.distance_map(10**5, (0, 0)), kf.BoardTooLargeError, "distances"),
    ],
)
def test_bad_arguments_are_named(call, error, words):
    with pytest.raises(error, match=words):
        call()
