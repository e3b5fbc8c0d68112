"""Large boards with holes, and large random tours, which repair the constructed tour."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import knightfast as kf
from knightfast.tours.engines import repair

from .. import checker
from ..strategies import free_squares, sweep, tour_or_none
from .by_name import check_engines


def check_repaired(board, seed=None, **options):
    tour = kf.tour(board, seed=seed, **options)
    checker.check_tour(tour, **options)
    assert tour.engine == "repair"
    return tour


def balanced(shape, share, seed):
    """Random holes away from the rim, as many of each colour."""
    rng = np.random.default_rng(seed)
    mask = np.zeros(shape, bool)
    inner = np.argwhere(~mask[6:, 6:]) + 3
    for colour in 0, 1:
        some = rng.permutation(inner[inner.sum(axis=1) % 2 == colour])
        mask[tuple(some[: 1 + int(share * len(inner) / 2)].T)] = True
    return kf.Board.from_mask(mask)


@pytest.mark.parametrize("shape", [(32, 33), (33, 35), (16, 300), (301, 17), (200, 205), (99, 99)])
@pytest.mark.parametrize("share", [0, 0.05])
@pytest.mark.parametrize("seed", [None, 1])
def test_every_kind_of_ends(shape, share, seed):
    board = balanced(shape, share, 0)
    odd = shape[0] * shape[1] % 2
    start, end = (1, 1), (shape[0] - 1, 4 + (shape[0] + odd) % 2)
    questions = [{}, {"start": start}, {"end": end}, {"start": start, "end": end}]
    closed = [{}, {"start": end}, {"end": start}, {"start": start, "end": (2, 3)}]
    for options in questions + [{"closed": True, **ends} for ends in closed if not odd]:
        check_repaired(board, seed, **options)


def test_shapes_with_an_obstacle_between_far_holes():
    y, x = abs(np.indices((300, 300)) - 149.5)
    ring, h = (np.hypot(y, x) > 149) | (np.hypot(y, x) < 100), (x < 100) & (y > 20)
    for mask in ring, h:
        mask[150, 20] = mask[150, 281] = True
        check_repaired(kf.Board.from_mask(mask), closed=True)


def test_squares_with_one_move_become_the_ends():
    tour = check_repaired(kf.Board(60, blocked=[(1, 2), (58, 2)]))
    assert {tour[0], tour[-1]} == {(0, 0), (59, 0)}


@given(st.integers(0, 2**32), st.data(), st.booleans())
def test_it_agrees_with_the_other_engines(seed, data, closed):
    """Holes at the rim, in blocks and in walls leave many of these with no tour."""
    rng = np.random.default_rng(seed)
    mask = rng.random(rng.integers(32, 45, size=2)) < rng.choice([0.002, 0.03, 0.12])
    for _ in range(rng.integers(3)):
        top, left, height, width = rng.integers(40, size=4)
        mask[top : top + height // 2, left : left + width] = True
    signs = np.where(np.indices(mask.shape).sum(axis=0) % 2, -1, 1)
    excess = signs[~mask].sum()
    mask[
        tuple(
            rng.permutation(np.argwhere(~mask & (signs * excess > 0)))[1 - closed : abs(excess)].T
        )
    ] = True
    board = kf.Board.from_mask(mask)
    start, end = (data.draw(st.none() | st.sampled_from(free_squares(board))) for _ in range(2))
    options = {"start": start, "end": None if closed or start == end else end, "closed": closed}
    tour = tour_or_none(board, seed=data.draw(st.none() | st.integers()), **options)
    if tour:
        checker.check_tour(tour, **options)
    check_engines(
        board, tour is not None, ["inspection", "loops", "exact"], budget=10**7, **options
    )


def test_a_seeded_tour_forgets_the_constructed_one():
    def moves(tour):
        places = tour.squares @ [1000, 1]
        return np.minimum(places[1:], places[:-1]) * 10**6 + np.maximum(places[1:], places[:-1])

    shared = np.isin(moves(kf.tour(400, seed=1)), moves(kf.tour(400, closed=True)))
    assert shared.mean() < 0.27  # unrelated tours share a little over a quarter of their moves


@pytest.mark.parametrize(
    "board", [kf.Board(40), kf.Board(24), kf.Board(24, piece="zebra")], ids=repr
)
@pytest.mark.parametrize("options", [{}, {"closed": True}, {"end": (0, 0)}], ids=str)
def test_a_seeded_start_is_spread_over_the_board(board, options):
    starts = np.array([kf.tour(board, seed=seed, **options)[0] for seed in range(40)])
    places = (starts + 0.5) / board.shape
    assert (abs(places.mean(axis=0) - 0.5) < 0.15).all()
    assert (abs(places - 0.5) < 0.35).all(axis=1).mean() > 0.25  # that middle is half the board


def test_a_stranded_square_is_no_path_beside_a_loop():
    board = kf.Board(9, blocked=[(1, 2), (2, 1), (4, 4), (6, 6)])
    assert check_engines(board, False, ["loops"]) == {"loops"}


@pytest.mark.parametrize("seed", sweep(range(30), quick=[0]))
def test_a_few_holes_are_numbered_by_stretches(seed, monkeypatch):
    """Every remainder of each side has its own first block."""
    monkeypatch.setattr(repair, "_LEAST_STRETCHED", 0)
    rng = np.random.default_rng(seed)
    for shape in itertools.product(range(60 + 6 * seed, 66 + 6 * seed), range(70, 76)):
        holes = rng.integers(3, 57, (2, 2))
        holes[1, 1] += (holes.sum() + 1) % 2  # one of each colour
        holes = holes.tolist() + [[0, 0]] * (shape[0] * shape[1] % 2)
        board = kf.Board(shape, blocked=holes)
        for options in (
            {},
            {"closed": True},
            {"closed": True, "start": (1, 1)},
            {"start": (0, 2), "end": (59, 2)},
        ):
            found = kf.tour(board, **options)
            checker.check_tour(found, **options)
            assert found.engine == "repair"


@pytest.mark.parametrize("seed", sweep(range(40), quick=[0]))
def test_round_holes_leave_many_loops_to_merge_by_stretches(seed):
    rng = np.random.default_rng(seed)
    rows, cols = rng.integers(300, 400), 2 * rng.integers(150, 200)
    y, x = np.indices((rows, cols), sparse=True)
    row, col = rng.integers(60, (rows - 60, 90))  # the centre of a hole, well clear of the rim
    mask = np.hypot(y - row, x - col) < rng.integers(20, 50)
    board = kf.Board.from_mask(mask | mask[:, ::-1])  # mirrored, so that the colours balance
    for options in {}, {"closed": True}, {"start": (150, 0), "end": (150, cols - 1)}:
        found = kf.tour(board, **options)
        checker.check_tour(found, **options)
        assert found.engine == "repair"
