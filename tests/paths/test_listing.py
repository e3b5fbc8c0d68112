import math
from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import knightfast as kf

from .. import checker, known
from ..strategies import LEAPERS, boards, squares


def test_published_counts():
    counts = [kf.count_shortest_paths(n, (0, 0), (n - 1, n - 1)) for n in range(1, 13)]
    assert counts == known.CORNER_TO_CORNER_PATHS


@given(boards(16, [*LEAPERS, "horse", "horse"]), st.data())
def test_lists_and_counts_agree_with_the_checker(board, data):
    start, goal = data.draw(squares(board)), data.draw(squares(board))
    distances, counts = checker.distances_and_counts(board.blocked, board.piece, start)
    assert kf.count_shortest_paths(board, start, goal) == counts.get(goal, 0)
    paths = list(islice(kf.all_shortest_paths(board, start, goal), 200))
    assert len(set(paths)) == len(paths) == min(counts.get(goal, 0), 200)
    for path in paths:
        checker.check_path(path, start, goal, distances[goal])


@pytest.mark.parametrize("piece", ["knight", "zebra"])
def test_no_edges(piece):
    _, counts = checker.distances_and_counts(np.zeros((61, 61), bool), piece, (30, 30))
    for row, col in np.ndindex(7, 7):
        found = kf.count_shortest_paths(kf.Board(None, piece=piece), (0, 0), (-row, col))
        assert found == counts[30 - row, 30 + col]


def test_counts_are_exact_and_lists_are_lazy():
    # Any order of 60 moves of (1, 2) and 60 of (2, 1).
    assert kf.count_shortest_paths(181, (0, 0), (180, 180)) == math.comb(120, 60)
    assert kf.count_shortest_paths(None, (0, 0), (50_000, 100_000)) == 1
    assert next(kf.all_shortest_paths(None, (0, 0), (9000, 9000))).moves == 6000


@pytest.mark.slow
def test_a_sliver_of_paths_is_counted_without_a_map():
    """The only shortest paths mix 3,000 moves of (3, 2) with two of (3, -2)."""
    board = kf.Board(None, piece="zebra")
    assert kf.count_shortest_paths(board, (0, 0), (9006, 5996)) == 3002 * 3001 // 2
