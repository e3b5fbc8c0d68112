"""Paths on empty boards, which come from formulas."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import knightfast as kf

from .. import checker, known
from ..strategies import sweep

LEAPS = [x for x in itertools.combinations_with_replacement(range(8), 2) if x[1]]


@pytest.mark.parametrize("rows", sweep(range(1, 13), [1, 2, 3]))
def test_all_pairs_of_every_small_rectangle(rows):
    for cols in range(1, 13):
        board = kf.Board((rows, cols))
        everywhere = np.moveaxis(np.indices((rows, cols)), 0, -1)
        for start in np.ndindex(rows, cols):
            expected = checker.distances(board.blocked, "knight", start)
            assert (kf.distances(board, start, everywhere) == expected).all()
            assert (kf.distance_map(board, start) == expected).all()
            for goal in np.ndindex(rows, cols) if min(rows, cols) <= 4 else [(0, 0), (1, 1)]:
                if expected[goal] >= 0:
                    path = kf.shortest_path(board, start, goal)
                    checker.check_path(path, start, goal, expected[goal])


def test_published_distances():
    for start, goal, moves in known.CHESSBOARD_DISTANCES:
        assert kf.distance(8, start, goal) == moves
    for piece, values in ("knight", known.KNIGHT_ALONG_AXIS), ("zebra", known.ZEBRA_ALONG_AXIS):
        board = kf.Board(None, piece=piece)
        assert [kf.distance(board, (0, 0), (n, 0)) for n in range(len(values))] == values
    around = kf.distances(None, (0, 0), np.moveaxis(np.mgrid[-30:31, -30:31], 0, -1))
    assert np.bincount(around.ravel())[:12].tolist() == known.SQUARES_AT_DISTANCE
    for side, largest in enumerate(known.LARGEST_DISTANCE, 4):
        assert max(kf.distance_map(side, x).max() for x in np.ndindex(side, side)) == largest


def test_corners_differ_from_no_edges():
    assert kf.distance(None, (0, 0), (-1, -1)) == 2
    last = 2**31 - 2
    assert kf.distance(last + 1, (last, last), (last - 1, last - 1)) == 4
    assert kf.distance(None, (-(2**60), 0), (2**60, 0)) == 2**60
    assert kf.distance((2, 10**9), (0, 0), (0, 4 * 10**8)) == 2 * 10**8


@pytest.mark.parametrize("leap", sweep(LEAPS, [x for x in LEAPS if x[1] <= 3]))
def test_every_leaper_with_no_edges(leap):
    reach = 5 * leap[1] + 9
    centre = reach + 4 * leap[1]
    expected = checker.distances(np.zeros((2 * centre + 1,) * 2, bool), leap, (centre, centre))
    board = kf.Board(None, piece=leap)
    goals = np.random.default_rng(0).integers(-reach, reach + 1, size=(200, 2))
    moves = expected[tuple((goals + centre).T)]
    assert (kf.distances(board, (0, 0), goals) == moves).all()
    for goal, count in zip(map(tuple, goals[:12].tolist()), moves, strict=False):
        for method in ("auto", "astar", "bfs") if count >= 0 else ():
            checker.check_path(
                kf.shortest_path(board, (0, 0), goal, method=method), (0, 0), goal, count
            )


@given(st.sampled_from(["knight", "zebra", (3, 10), (100, 2**40 + 1)]), st.data())
def test_far_distances_obey_the_moves(piece, data):
    """Only the distance is 0 at the start, and elsewhere 1 more than its least neighbour."""
    board = kf.Board(None, piece=piece)
    row, col = (data.draw(st.integers(-(2**59), 2**59)) for _ in range(2))
    a, b = checker.leap_of(piece)
    moves = [(i * x, j * y) for x, y in ((a, b), (b, a)) for i in (1, -1) for j in (1, -1)]
    around = [kf.distance(board, (0, 0), (row + dr, col + dc)) for dr, dc in moves]
    assert kf.distance(board, (0, 0), (row, col)) == (1 + min(around) if row or col else 0)


@pytest.mark.parametrize("piece", sweep(["zebra", "camel", "giraffe"], ["zebra"]))
@pytest.mark.parametrize("rows", [5, 10**9])
def test_other_leapers_at_the_corner_of_a_huge_board(piece, rows):
    expected = checker.distances(np.zeros((min(rows, 90), 90), bool), piece, (0, 0))
    board = kf.Board((rows, 10**9), piece=piece)
    for goal in np.ndindex(5, 12):
        if expected[goal] >= 0:
            checker.check_path(kf.shortest_path(board, (0, 0), goal), (0, 0), goal, expected[goal])


@pytest.mark.parametrize("piece", sweep(["zebra", "camel", "giraffe"], ["camel"]))
def test_other_leapers_across_a_huge_board(piece):
    small, huge = kf.Board(301, piece=piece), kf.Board(10**9 + 1, piece=piece)
    expected = checker.distances(small.blocked, piece, (0, 0))
    for goal in itertools.product((0, 1, 2, 150, 151, 200), (200, 201, 202, 203)):
        if expected[goal] >= 0:
            checker.check_path(kf.shortest_path(huge, (0, 0), goal), (0, 0), goal, expected[goal])
    a, b = checker.leap_of(piece)
    assert 0 <= kf.distance(huge, (0, 0), (10**9, 10**9)) - 2 * 10**9 // (a + b) < 5


@pytest.mark.slow
def test_long_paths_on_narrow_and_huge_boards():
    for board in (3, 10**9), 10**9, None:
        start, goal = (1, 0), (2, 100_001)
        moves = kf.distance(board, start, goal)
        checker.check_path(kf.shortest_path(board, start, goal), start, goal, moves)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: kf.distance(None, (0, 0), (2**60 + 1, 0)), r"2\*\*60"),
        (lambda: kf.shortest_path(10**9, (0, 0), (10**9 - 1, 0)), "100,000,000.*distance"),
        (lambda: kf.shortest_path(10**6, (0, 0), (10**5, 10**5), method="bfs"), "2,000,000,000"),
        (lambda: kf.count_shortest_paths(None, (0, 0), (10**6, 0)), "2,000,000,000"),
        (lambda: kf.all_shortest_paths(None, (0, 0), (10**9, 0)), "100,000,000"),
    ],
)
def test_limits(call, words):
    with pytest.raises(kf.BoardTooLargeError, match=words):
        call()
