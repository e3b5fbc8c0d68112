"""Questions that only a deduction, or the right engine, settles within a small budget of work."""

import itertools

import numpy as np
import pytest

import knightfast as kf

from .. import checker, graph_checker, known
from ..checker import check_conditions
from ..strategies import sweep

HALF = {"closed": True, "symmetry": "half-turn"}


@pytest.mark.parametrize(
    ("board", "options"),
    [
        ((8, 9), {**HALF, "prefix": [(1, 4), (3, 5), (4, 7)]}),
        ((12, 13), {**HALF, "prefix": [(3, 6), (5, 7), (6, 9)]}),
        (8, {**HALF, "clues": {(0, 0): 0, (7, 7): 30}}),
        (10, {"closed": True, "symmetry": "quarter-turn", "clues": {(0, 0): 0, (0, 9): 27}}),
    ],
)
def test_no_tour(board, options):
    assert not kf.has_tour(board, **options)


@pytest.mark.parametrize(
    ("board", "options"),
    [
        *[(n, {"clues": {(n // 2, n // 2): k}}) for n, k in [(43, 100), (101, 100), (45, 2000)]],
        (45, {"clues": {(9, 9): 1000, (10, 11): 1001}, "require": [((0, 1), (2, 2))]}),
        *[((4, n), {"clues": {(0, n // 2): n}}) for n in (20, 24, 100)],
        (kf.Board(100, piece=(0, 1)), {"forbid": [((0, 3), (0, 2)), ((1, 1), (2, 1))]}),
        ((5, 60), {"forbid": [((3, 3), (4, 1)), ((1, 3), (0, 1))]}),
    ],
)
def test_a_tour(board, options):
    check_conditions(kf.tour(board, **options), **options)


def every_numbering(shape, **options):
    """From tours that were listed with no clue and no symmetry."""
    return np.array([tour.grid.reshape(-1) for tour in kf.all_tours(shape, **options)])


def check_pairs_of_clues(shape, grids, **options):
    rng, size = np.random.default_rng(0), grids.shape[1]
    for _ in range(150):
        one, other = rng.choice(size, 2, replace=False)
        other = size - 1 - one if rng.random() < 0.3 else other
        first, second = (grids[rng.integers(len(grids)), at] for at in (one, other))
        if first != second:
            clues = {divmod(one, shape[1]): first, divmod(other, shape[1]): second}
            expected = ((grids[:, one] == first) & (grids[:, other] == second)).sum()
            assert kf.count_tours(shape, clues=clues, **options) == expected


@pytest.mark.parametrize("shape", [(4, 5), (6, 4)])
def test_the_halves_of_a_board_four_wide(shape):
    check_pairs_of_clues(shape, every_numbering(shape))


@pytest.mark.parametrize(("shape", "turns"), [((3, 10), 2), ((3, 14), 2), ((6, 6), 2), ((6, 6), 1)])
def test_the_numbers_of_images(shape, turns):
    loops = every_numbering(shape, closed=True)
    size = loops.shape[1]
    images = np.rot90(loops.reshape(-1, *shape), turns, (1, 2)).reshape(loops.shape)
    kept = [np.ptp((loops + sign * images) % size, axis=1) == 0 for sign in (1, -1)]
    loops = loops[kept[0] | kept[1]]
    grids = np.concatenate(
        [(sign * loops + k) % size for sign, k in itertools.product((1, -1), range(size))]
    )
    symmetry = "half-turn" if turns == 2 else "quarter-turn"
    assert kf.count_tours(shape, closed=True, symmetry=symmetry) == len(loops)
    check_pairs_of_clues(shape, grids, closed=True, symmetry=symmetry)


@pytest.mark.parametrize(
    "index", sweep(range(len(known.ONCE_SLOW)), quick=[0, 21, 29, 34, 35, 49, 50, 53, 55, 57, 58])
)
def test_far_clues_and_other_boards(index):
    case = known.ONCE_SLOW[index]
    board, options = known.once_slow(case)
    if not case["tour"]:  # the one that is unknown there has three dead ends
        assert not kf.has_tour(kf.Board(**board), **options)
        return
    tour = kf.tour(kf.Board(**board), **options)
    graph_checker.check_tour(tour, closed=case.get("closed", False))
    assert all(tour.grid[square] == number for square, number in options["clues"].items())
    for one, other in case.get("require", ()):
        assert abs(tour.grid[tuple(one)] - tour.grid[tuple(other)]) == 1


@pytest.mark.parametrize(("first", "gap"), [(0, 4), (300, 3), (300, 14), (3500, 9)])
def test_a_few_clues_close_together_on_a_large_board(first, gap):
    source = kf.tour(60, seed=gap)
    clues = {source[number]: number for number in range(first, first + 10 * gap, gap)}
    tour = kf.tour(60, clues=clues)
    checker.check_tour(tour)
    assert all(tour.grid[square] == number for square, number in clues.items())


@pytest.mark.parametrize("case", sweep(known.THIN, known.THIN[::4]))
def test_the_longest_tour_of_a_thin_shape(case):
    found = kf.longest_tour(kf.Board.from_text("\n".join(case["board"])), closed=case["closed"])
    checker.check_tour(found.tour, closed=case["closed"])
    assert 0.98 * case["at_least"] <= len(found.tour) <= found.bound >= case["at_least"]


@pytest.mark.parametrize("seed", range(8))
def test_a_thin_shape_from_a_start_and_open_or_closed(seed):
    mask = np.random.default_rng(seed).random((3, 120)) < 0.02
    mask[1, 60] = False
    board, start = kf.Board.from_mask(mask), (1, 60) if seed % 2 else None
    loop, path = (kf.longest_tour(board, start=start, closed=x) for x in (True, False))
    checker.check_tour(loop.tour, start=start, closed=True)
    checker.check_tour(path.tour, start=start)
    assert len(loop.tour) <= len(path.tour) <= path.bound


def test_clues_for_a_piece_with_many_moves():
    clues = {"a1": 0, "b2": 5, "c3": 10, "d4": 15, "e5": 20}
    for piece in ["knight", "camel"], ["knight", "camel", "zebra", "giraffe", "king"]:
        board = kf.Board(8, piece=piece, wrap="both")
        assert kf.count_tours(board, clues=clues, limit=2) == 2
        graph_checker.check_tour(kf.tour(board, clues=clues))
