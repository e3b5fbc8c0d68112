"""Several starts or goals, the squares within reach, traces, and a path as a sequence."""

import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import knightfast as kf
from knightfast.paths.engines import astar as astar_engine

from .. import checker
from ..strategies import LEAPERS, boards, free_squares, sweep

PIECES = [*LEAPERS, "horse", "horse", (1, 10**30)]
LIMIT = 2**60


def nearest(board, starts):
    maps = np.array([checker.distances(board.blocked, board.piece, x) for x in set(starts)])
    return maps.astype(np.uint64).min(axis=0).astype(np.int64)  # -1 wraps round to the largest


def check_nearest(board, rng, starts, goals):
    free = free_squares(board)
    starts = [free[k] for k in rng.integers(len(free), size=starts)]
    expected = nearest(board, starts)
    assert (kf.distance_map(board, starts) == expected).all()
    for moves in 0, 2, 10**30:
        found = kf.squares_within(board, np.array(starts), moves)
        levels = expected[tuple(found.T)]
        assert found.dtype == np.int64 and (np.diff(levels) >= 0).all()
        assert (
            sorted(found.tolist())
            == np.argwhere((expected >= 0) & (expected <= min(moves, 10**6))).tolist()
        )
    for count in goals:
        some = [free[k] for k in rng.integers(len(free), size=count)]
        moves = min((expected[x] for x in some if expected[x] >= 0), default=None)
        for options in {}, {"method": "astar"}, {"method": "bfs"}, {"heuristic": "euclidean"}:
            if moves is None:
                with pytest.raises(kf.NoPathError):
                    kf.shortest_path(board, starts, some, **options)
            else:
                path = kf.shortest_path(board, starts, some, **options)
                assert path[0] in starts and path[-1] in some
                checker.check_path(path, path[0], path[-1], moves)
        assert moves is None or kf.distance(board, starts, some) == moves


@given(boards(20, PIECES), st.integers(0, 2**32), st.sampled_from([1, 2, 5, 12]))
def test_the_nearest_of_several(board, seed, starts):
    check_nearest(board, np.random.default_rng(seed), starts, [1, 3, 12])


@pytest.mark.parametrize("piece", sweep(["knight", "horse", "camel", (0, 1), (3, 8)], ["horse"]))
@pytest.mark.parametrize("share", sweep([0, 0.3, 0.55], [0.3]))
def test_long_queries_with_several_ends(piece, share):
    rng = np.random.default_rng(0)
    board = kf.Board.from_mask(rng.random((90, 200)) < share, piece=piece)
    check_nearest(board, rng, 3, [1, 2, 3] * 10 + [10] * 3)


@pytest.mark.parametrize("piece", ["knight", "zebra", "camel"])
@pytest.mark.parametrize("size", [None, 10**9])
def test_several_ends_on_a_board_too_large_to_store(size, piece):
    board = kf.Board(size, piece=piece)
    starts, goals = np.random.default_rng(0).integers(300, size=(2, 9, 2)) + 10**6
    goals += 400
    pairs = kf.distances(board, starts[:, None], goals)
    for method in "auto", "astar":
        path = kf.shortest_path(board, starts, goals, method=method)
        assert path.moves == pairs[pairs >= 0].min() == kf.distance(board, starts, goals)
        assert list(path[0]) in starts.tolist() and list(path[-1]) in goals.tolist()
    small = kf.squares_within(kf.Board(41, piece=piece), (20, 20), 4)
    assert (kf.squares_within(board, (10**8 + 20,) * 2, 4) == small + 10**8).all()


@pytest.mark.parametrize(("rows", "piece"), [(3, "zebra"), (4, "zebra"), (2, (1, 4)), (6, (2, 5))])
def test_pairs_that_a_huge_narrow_board_keeps_apart(rows, piece):
    board, far = kf.Board((rows, 2 * 10**9), piece=piece), 10**9
    expected = checker.distances(np.zeros((rows, 2001), bool), piece, (0, 1000))[:, 994:1007]
    goals = np.argwhere(np.ones_like(expected)) + np.array([0, far - 6])
    assert (expected < 0).any()
    assert (kf.distances(board, (0, far), goals) == expected.reshape(-1)).all()
    others = goals[expected.reshape(-1) != 0]
    assert kf.shortest_path(board, (0, far), others).moves == expected[expected > 0].min()


@pytest.mark.parametrize("piece", ["knight", "horse", "camel", (3, 8)])
def test_a_batch_that_shares_an_end_uses_maps(piece, caplog):
    rng = np.random.default_rng(0)
    board = kf.Board.from_mask(rng.random((60, 60)) < 0.25, piece=piece)
    free = np.argwhere(~board.blocked)
    few, many = free[rng.choice(len(free), (3, 1), replace=False)], free[::7]
    outward = [kf.distance_map(board, x)[tuple(many.T)] for x in few]
    homeward = np.transpose([kf.distance_map(board, x)[tuple(few[:, 0].T)] for x in many])
    caplog.set_level("DEBUG", "knightfast")
    assert (kf.distances(board, few, many) == outward).all()
    assert (kf.distances(board, many, few, workers=2) == homeward).all()
    engine = "bfs" if piece == (3, 8) else "tiles"
    assert caplog.messages.count(f"engine {engine}: answered") == 6


def test_a_batch_uses_the_formula_where_one_pair_does(monkeypatch):
    monkeypatch.delattr(astar_engine, "searchers")
    board = kf.Board(4000, piece=(3, 8))
    starts, goals = np.random.default_rng(0).integers(100, 3900, size=(2, 20, 2))
    expected = [kf.distance(board, *pair) for pair in zip(starts, goals, strict=True)]
    assert kf.distances(board, starts, goals).tolist() == expected


@pytest.mark.parametrize("board", [kf.Board(30, blocked=["c3", "j9"]), kf.Board(None), 10**9])
def test_a_trace_lists_what_was_expanded(board):
    start, goal = (12, 3), (20, 27)
    astar, bfs = (
        kf.shortest_path(board, start, goal, method=x, trace=True) for x in ("astar", "bfs")
    )
    for path in astar, bfs:
        explored = list(map(tuple, path.explored.tolist()))
        assert explored[0] == start and len(set(explored)) == len(explored) == path.expanded
        assert not path.explored.flags.writeable
        assert (pickle.loads(pickle.dumps(path)).explored == path.explored).all()
    assert set(list(astar)[:-1]) <= set(map(tuple, astar.explored.tolist()))
    assert (np.diff(kf.distances(board, start, bfs.explored)) >= 0).all()
    assert astar.expanded < bfs.expanded
    assert kf.shortest_path(board, start, goal, method="bfs").explored is None
    assert kf.shortest_path(board, start, goal, trace=True).explored is None
    straight = kf.shortest_path(board, start, goal, heuristic="euclidean", trace=True)
    assert len(straight.explored) == straight.expanded > 0
    assert kf.shortest_path(board, start, start, method="bfs", trace=True).explored.shape == (0, 2)


def test_a_path_is_a_sequence():
    path = kf.shortest_path(kf.Board(8, blocked=["c3"]), "e2", "e4")
    assert list(path) == [path[0], path[1], path[-1]] == [(6, 4), (5, 6), (4, 4)]
    assert (len(path), path.cost, next(reversed(path))) == (3, 2, (4, 4))
    assert path[1:].tolist() == path[[1, 2]].tolist() == np.asarray(path)[1:].tolist()
    assert "g3" in path and (5, 6) in path and "c3" not in path and None not in path
    with pytest.raises(IndexError):
        path[3]
    with pytest.raises(TypeError):
        path[1.0]
    cheap = kf.cheapest_path(np.full((8, 8), 2.5), "e2", "e4")
    assert pickle.loads(pickle.dumps(cheap)).cost == 5


@pytest.mark.parametrize("piece", ["knight", "zebra", "giraffe"])
@pytest.mark.parametrize("method", ["auto", "astar"])
def test_no_path_steps_past_the_limit(piece, method):
    board = kf.Board(None, piece=piece)
    walled = checker.distances(np.zeros((60, 60), bool), piece, (0, 0))
    for sign, (row, col) in zip([1, -1] * 18, np.ndindex(6, 6), strict=True):
        start, goal = (sign * LIMIT,) * 2, (sign * (LIMIT - row), sign * (LIMIT - col))
        if (moves := kf.distance(board, start, goal)) < walled[row, col]:
            with pytest.raises(kf.BoardTooLargeError, match=r"2\*\*60"):
                kf.shortest_path(board, start, goal, method=method)
        else:
            path = kf.shortest_path(board, start, goal, method=method)
            checker.check_path(path, start, goal, moves)
            assert abs(path.squares).max() <= LIMIT


@given(boards(9, PIECES))
def test_the_adjacency_matrix(board):
    pytest.importorskip("scipy")
    expected = np.zeros(board.shape * 2)
    for square in free_squares(board):
        for other in checker.successors(board.blocked, board.piece, square):
            expected[square + other] = 1
    matrix = board.adjacency()
    assert matrix.format == "csr" and matrix.nnz == expected.sum()
    assert (matrix.toarray() == expected.reshape(matrix.shape)).all()


HOLE = kf.Board(8, blocked=["d4"])
EDGE = (LIMIT, LIMIT), (LIMIT - 1, LIMIT - 1)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: kf.distance(HOLE, [], "a1"), ValueError, "start is an empty collection"),
        (lambda: kf.shortest_path(8, "a1", np.empty((0, 2), int)), ValueError, "goal is an empty"),
        (lambda: kf.distance_map(HOLE, ["a1", "d4"]), ValueError, r"start\[1\].* is blocked"),
        (lambda: kf.distance(8, "a1", [(0, 0), (8, 0)]), ValueError, r"goal\[1\] \(8, 0\) is off"),
        (lambda: kf.cheapest_path([[1, np.inf]], "a1", ["b1"]), ValueError, r"goal\[0\].*blocked"),
        (lambda: kf.distance(3, ["a1", "c3"], "b2"), kf.NoPathError, "any of 2 starts"),
        (lambda: kf.distance(True, (0, 0), (0, 0)), TypeError, "size"),
        (lambda: kf.distance(8, (0, 0), (8, 2**70)), kf.BoardTooLargeError, "goal"),
        (lambda: kf.shortest_path(8, "a1", "a2", trace="yes"), TypeError, "trace"),
        (lambda: kf.squares_within(8, "a1", -1), ValueError, "moves"),
        (lambda: kf.squares_within(8, "a1", 1.0), TypeError, "moves"),
        (lambda: kf.squares_within(None, (0, 0), 10**6), kf.BoardTooLargeError, "fewer moves"),
        (lambda: kf.squares_within(10**9, (0, 0), 10**6), kf.BoardTooLargeError, "fewer moves"),
        (lambda: kf.squares_within(None, EDGE[0], 1), kf.BoardTooLargeError, "60"),
        (lambda: next(kf.all_shortest_paths(None, *EDGE)), kf.BoardTooLargeError, "60"),
        (lambda: kf.reference.shortest_path(None, *EDGE), kf.BoardTooLargeError, "60"),
        (lambda: kf.Board(None).adjacency(), ValueError, "edges"),
    ],
)
def test_bad_arguments_are_named(call, error, words):
    with pytest.raises(error, match=words):
        call()
