import tracemalloc
from itertools import islice

import pytest

import knightfast as kf

from .. import checker, known


def test_published_counts():
    assert [kf.count_tours(n) for n in range(1, 7)] == known.OPEN_TOURS
    by_start = [[kf.count_tours(5, start=(row, col)) for col in range(5)] for row in range(5)]
    assert by_start == known.OPEN_TOURS_BY_START
    assert [kf.count_tours((3, n)) for n in range(1, 13)] == known.OPEN_TOURS_3_BY_N
    closed = [kf.count_tours((6, n), closed=True) for n in range(1, 8)]
    assert closed == known.CLOSED_TOURS_6_BY_N
    closed = [kf.count_tours((3, 2 * n), closed=True) for n in range(1, 9)]
    assert closed == known.CLOSED_TOURS_3_BY_2N


@pytest.mark.parametrize("workers", [2, 7, -1])
def test_workers(workers):
    with pytest.warns(RuntimeWarning, match="backtracking"):
        assert kf.count_tours((3, 14), closed=True, workers=workers, max_memory=0) == 1536
    assert kf.count_tours(5, workers=workers) == 1728


def test_a_loop_from_a_given_square_comes_both_ways():
    assert kf.count_tours(6, closed=True, start="c3") == 2 * 9862
    assert kf.count_tours(6, closed=True, end="c3") == 2 * 9862


def test_listing_is_sorted_and_complete():
    tours = [list(tour) for tour in kf.all_tours(5)]
    assert len({tuple(tour) for tour in tours}) == 1728 and tours == sorted(tours)


@pytest.mark.parametrize("board", [8, 12, (3, 30), kf.Board(10, piece="giraffe")], ids=str)
@pytest.mark.parametrize("closed", [False, True])
def test_listing_is_lazy(board, closed):
    tours = list(islice(kf.all_tours(board, closed=closed), 20))
    for tour in tours:
        checker.check_tour(tour, closed=closed)
    assert len(set(tours)) == 20 and list(map(list, tours)) == sorted(map(list, tours))


@pytest.mark.filterwarnings("ignore:counting by a sweep")
def test_more_squares_than_a_word_holds():
    # From a corner, a 2 x n ladder has a path through every square to one end in each column.
    ladder = kf.Board((2, 34), piece=(0, 1))
    assert kf.count_tours(ladder, start=(0, 0), max_memory=0) == 34
    assert kf.count_tours(ladder, closed=True, workers=2, max_memory=0) == 1
    assert kf.count_tours(10**9 + 1, closed=True) == 0
    for call in kf.count_tours, kf.all_tours:
        with pytest.raises(kf.BoardTooLargeError):
            call(10**9)


def test_a_listing_past_the_limit_is_refused_unless_it_is_empty():
    with pytest.raises(kf.BoardTooLargeError, match="100,000,000"):
        kf.all_tours(10001)
    assert list(kf.all_tours(10001, closed=True)) == []


def test_listing_takes_memory_in_proportion_to_the_area():
    tracemalloc.start()
    try:
        next(kf.all_tours(20))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 2500 * 20**2
