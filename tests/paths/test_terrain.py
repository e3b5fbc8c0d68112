"""Costs, against a plain Dijkstra."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import knightfast as kf

from .. import checker
from ..strategies import LEAPERS, boards, free_squares, sweep

COSTS = {
    "small": lambda rng, shape: rng.integers(1, 10, shape),
    "bytes": lambda rng, shape: rng.choice([253, 254], shape),
    "even": lambda rng, shape: np.full(shape, 3),
    "plains": lambda rng, shape: 1 + (rng.random(shape) < 0.15),
    "zeros": lambda rng, shape: rng.integers(0, 3, shape),
    "nothing": lambda rng, shape: np.zeros(shape),
    "large": lambda rng, shape: 2**42 + rng.integers(0, 3, shape),
    "halves": lambda rng, shape: rng.integers(1, 5, shape) / 2,
    "floats": lambda rng, shape: rng.random(shape),
    "tenths": lambda rng, shape: rng.integers(1, 4, shape) / 10,
    "wild": lambda rng, shape: 10.0 ** rng.integers(-200, 200, shape),
}
ROUNDED = {"tenths", "wild"}  # where rounding can make a tie that no search sees coming


def check_terrain(board, kind, seed, ends=(1, 1), queries=3):
    rng, free = np.random.default_rng(seed), free_squares(board)
    costs = np.where(board.blocked, np.inf, COSTS[kind](rng, board.shape))
    terrain = kf.Terrain(costs, piece=board.piece)
    starts = [free[k] for k in rng.integers(len(free), size=ends[0])]
    best = checker.cheapest(costs, board.piece, starts)
    expected = np.full(board.shape, np.inf)
    for square, (cost, _) in best.items():
        expected[square] = cost
    found = kf.cost_map(terrain, starts)
    assert found.dtype == np.float64 and (found == expected).all()
    for _ in range(queries):
        goals = [free[k] for k in rng.integers(len(free), size=ends[1])]
        cost, moves = min(best.get(goal, (np.inf, 0)) for goal in goals)
        calls = [(kf.cheapest_path, starts, goals)]
        if ends == (1, 1) and kind not in ROUNDED:
            calls.append((kf.reference.cheapest_path, starts[0], goals[0]))
        for solve, start, goal in calls:
            if cost == np.inf:
                with pytest.raises(kf.NoPathError):
                    solve(terrain, start, goal)
                continue
            path = solve(terrain, start, goal)
            assert path[0] in starts and path[-1] in goals and path.board == board
            assert path.cost == cost == np.cumsum([0, *(costs[x] for x in list(path)[1:])])[-1]
            checker.check_path(path, path[0], path[-1], path.moves if kind in ROUNDED else moves)


@given(
    boards(16, [*LEAPERS, "horse", "horse", (1, 10**30)]),
    st.integers(0, 2**32),
    st.sampled_from([(1, 1), (1, 1), (1, 3), (4, 1), (12, 12)]),
)
def test_random_terrains(board, seed, ends):
    for kind in list(COSTS)[seed % 3 :: 3]:
        check_terrain(board, kind, seed, ends)


@pytest.mark.parametrize("kind", COSTS)
@pytest.mark.parametrize("piece", sweep(["knight", "horse", "zebra", (0, 1)], ["knight"]))
def test_many_queries_on_one_terrain(kind, piece):
    board = kf.Board.from_mask(np.random.default_rng(1).random((50, 70)) < 0.2, piece=piece)
    check_terrain(board, kind, 0, (1, 2), queries=30)


@pytest.mark.parametrize(("cost", "length"), [(1, 20_000), (254, 5000), (255, 50)])
def test_a_path_too_long_or_dear_for_the_buckets(cost, length):
    path = kf.cheapest_path(np.full((2, length + 1), cost), (0, 0), (length // 2 % 2, length))
    assert (path.moves, path.cost) == (length // 2, length // 2 * cost)


def test_whole_costs_are_exact_up_to_2_to_the_53():
    costs = np.ones((3, 3), np.int64)
    costs[1, 2], costs[2, 1] = 2**53 - 3, 2**53 - 4
    assert kf.cheapest_path(costs, "a3", "c1").cost == 2**53 - 1


@pytest.mark.parametrize("cost", [1, 7, 1000])
def test_the_bound_is_scaled_by_the_least_cost(cost):
    path = kf.cheapest_path(np.full((300, 300), cost), (5, 5), (290, 200))
    assert path.cost == cost * path.moves and path.expanded < 100 * path.moves


def test_a_terrain_is_a_value():
    costs = np.array([[1, 2, np.inf], [-0.0, 5, 6]])
    terrain = kf.Terrain(costs, piece="horse")
    costs[0, 0] = 9
    assert terrain.costs[0, 0] == 1 and terrain.board == kf.Board(
        (2, 3), blocked=["c2"], piece="horse"
    )
    with pytest.raises(ValueError):
        terrain.costs.flags.writeable = True
    same = kf.Terrain(np.ma.masked_equal([[1, 2, 3], [0, 5, 6]], 3), piece="horse")
    assert {terrain, pickle.loads(pickle.dumps(terrain)), same} == {terrain}
    assert terrain != kf.Terrain(terrain.costs) != kf.Terrain(costs)


@pytest.mark.parametrize("kind", ["small", "floats"])
def test_one_terrain_serves_many_threads(kind):
    rng = np.random.default_rng(0)
    terrain = kf.Terrain(COSTS[kind](rng, (120, 120)))
    goals, expected = rng.integers(120, size=(200, 2)), kf.cost_map(terrain, (3, 3))
    with ThreadPoolExecutor(6) as pool:
        found = pool.map(lambda goal: kf.cheapest_path(terrain, (3, 3), goal).cost, goals)
    assert list(found) == expected[tuple(goals.T)].tolist()


@pytest.mark.parametrize(
    ("costs", "error", "words"),
    [
        ([[1, -1]], ValueError, r"b1 \(0, 1\) is -1"),
        ([[1, np.nan]], ValueError, "nan"),
        ([[-np.inf]], ValueError, "-inf"),
        ([[1e300]], ValueError, r"1e\+290"),
        ([1, 2], ValueError, "2-D"),
        (8, ValueError, "2-D"),
        ([[1], [1, 2]], ValueError, "equal length"),
        ([["1"]], TypeError, "real numbers"),
        (kf.Board(8), TypeError, "has no costs"),
        (np.broadcast_to(1, (10**5, 10**5)), kf.BoardTooLargeError, "terrain"),
    ],
)
def test_bad_costs_are_named(costs, error, words):
    with pytest.raises(error, match=words):
        kf.cost_map(costs, (0, 0))


@pytest.mark.slow
def test_small_costs_with_a_total_past_31_bits():
    terrain = kf.Terrain(np.full((1, 9_000_000), 254), piece=(0, 1))
    assert (kf.cost_map(terrain, (0, 0))[0] == 254.0 * np.arange(9_000_000)).all()


def test_the_largest_exact_total():
    terrain = kf.Terrain([[0, 1, 2**53], [0, 0, 0]], piece=(0, 1))
    path = kf.cheapest_path(terrain, (0, 0), (0, 2))
    assert (path.moves, path.cost) == (4, 2**53)
    with pytest.raises(IndexError):
        path[2**64]


@pytest.mark.parametrize("unit", [1, 0.25, 2.0**-30, 300])
@pytest.mark.parametrize("seed", sweep(range(20), [0]))
def test_the_fewest_moves_where_sums_are_exact(unit, seed):
    """The least cost for each number of moves is found in integers, with no priority queue."""
    units = np.random.default_rng(seed).integers(seed % 2, 4, (9, 9))
    terrain, blocked = kf.Terrain(units * unit), np.zeros((9, 9), bool)
    layer, best = {(0, 0): 0}, {(0, 0): (0, 0)}
    for moves in range(1, units.size):
        onward = [(x, y) for x in layer for y in checker.successors(blocked, "knight", x)]
        offers = sorted(((layer[x] + int(units[y]), y) for x, y in onward), reverse=True)
        layer = {square: cost for cost, square in offers}
        best |= {x: min(best.get(x, (cost, moves)), (cost, moves)) for x, cost in layer.items()}
    for goal, (cost, moves) in best.items():
        path = kf.cheapest_path(terrain, (0, 0), goal)
        assert (path.cost, path.moves) == (cost * unit, moves)
