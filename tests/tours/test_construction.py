import itertools
from functools import partial

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import knightfast as kf
from knightfast.tours.construct import blocks

from .. import checker, known
from ..released import colours_allow
from ..strategies import rectangle_id, sweep, tour_or_none

construct = partial(kf.tour, method="construct")


def has_open_tour(short, long):
    return long == 1 or (short > 2 and (short, long) not in [(3, 3), (3, 5), (3, 6), (4, 4)])


def has_closed_tour(short, long):
    """Schwenk's theorem."""
    odd = short * long % 2
    return not (odd or short in (1, 2, 4) or (short == 3 and long in (4, 6, 8)))


@pytest.mark.parametrize("rows", sweep(range(1, 41), [*range(1, 15), 21]))
def test_every_rectangle(rows):
    for cols in range(1, 41):
        for closed, exists in (False, has_open_tour), (True, has_closed_tour):
            tour = tour_or_none((rows, cols), closed=closed, timeout=0)
            assert (tour is not None) == exists(*sorted((rows, cols)))
            if tour:
                checker.check_tour(tour, closed=closed)


@pytest.mark.parametrize("answers", known.RECTANGLES, ids=rectangle_id)
@pytest.mark.parametrize("flip", sweep([1, -1], [1]))
def test_known_starts(answers, flip):
    shape = (answers["rows"], answers["cols"])[::flip]
    for square, ends in zip(np.ndindex(shape[::flip]), answers["ends"], strict=True):
        for role, closed in itertools.product(("start", "end"), (False, True)):
            options = {role: square[::flip], "closed": closed}
            tour = tour_or_none(shape, timeout=0, **options)
            assert (tour is not None) == (answers["closed"] if closed else "1" in ends)
            assert kf.has_tour(shape, **options) == (tour is not None)
            if tour:
                checker.check_tour(tour, **options)


@given(st.integers(6, 40), st.integers(6, 40), st.data(), st.booleans())
def test_small_boards_with_given_ends_are_walked_or_constructed(rows, cols, data, closed):
    square = st.tuples(st.integers(0, rows - 1), st.integers(0, cols - 1))
    start, end = data.draw(st.lists(square, min_size=2, max_size=2, unique=True))
    for ends in {"start": start}, {"end": end}, {"start": start, "end": end}:
        tour = tour_or_none((rows, cols), closed=closed, timeout=0, **ends)
        assert bool(tour) == bool(tour_or_none((rows, cols), construct, closed=closed, **ends))
        if tour:
            checker.check_tour(tour, closed=closed, **ends)


@pytest.mark.slow
@pytest.mark.parametrize("shape", [(14, 14), (15, 15), (14, 15)], ids=str)
def test_every_pair_of_ends(shape):
    for start, end in itertools.product(np.ndindex(shape), repeat=2):
        if colours_allow(shape, start, end):
            checker.check_tour(construct(shape, start=start, end=end), start, end)


@st.composite
def shapes_and_squares(draw, shortest):
    sides = draw(st.integers(shortest, 8) | st.integers(9, 300)), draw(st.integers(9, 300))
    shape = sides[:: draw(st.sampled_from([1, -1]))]
    square = st.tuples(*(st.integers(0, side - 1) for side in shape))
    return shape, draw(square), draw(square)


@given(shapes_and_squares(6))
def test_random_ends(drawn):
    shape, start, end = drawn
    assume(start != end)
    tour = tour_or_none(shape, construct, start=start, end=end)
    assert (tour is not None) == colours_allow(shape, start, end)
    if tour:
        checker.check_tour(tour, start, end)


@given(shapes_and_squares(3), st.booleans(), st.sampled_from(["start", "end"]))
def test_random_starts(drawn, closed, role):
    shape, square, _ = drawn
    tour = tour_or_none(shape, construct, closed=closed, **{role: square})
    inner = 4 in shape and square[shape.index(4)] in (1, 2)
    rare_colour = shape[0] * shape[1] % 2 and sum(square) % 2
    exists = has_closed_tour(*sorted(shape)) if closed else not (inner or rare_colour)
    assert (tour is not None) == exists
    if tour:
        checker.check_tour(tour, closed=closed, **{role: square})


@pytest.mark.parametrize("shape", [(4, 1_000_000), (3, 1_000_001), (200_001, 5), (1001, 1001)])
def test_large_boards(shape):
    start = (shape[0] - 1, shape[1] // 2 + (shape[0] - 1 + shape[1] // 2) % 2)
    checker.check_tour(kf.tour(shape, start=start), start)


@pytest.mark.parametrize(
    ("size", "options", "words"),
    [
        (4, {}, "4x4"),
        (7, {"closed": True}, "25 squares of one and 24 of the other, an odd number"),
        (101, {"start": (0, 1)}, "colour"),
        (10**9 + 1, {"end": (0, 1)}, "colour"),
        (8, {"start": "a1", "end": "h8"}, "different colours"),
        (8, {"start": "a1", "end": "a2", "closed": True}, "not one move"),
        ((4, 10**9), {"closed": True}, "Schwenk"),
        ((10**9, 4), {"start": (5, 1)}, "outer"),
        ((2, 10**9), {}, "cannot reach"),
    ],
)
@pytest.mark.parametrize("method", ["auto", "warnsdorff"])
def test_theorems_give_their_reason(size, options, words, method):
    with pytest.raises(kf.NoTourError, match=words):
        kf.tour(size, method=method, timeout=0, **options)


@pytest.mark.parametrize(
    ("board", "options", "words"),
    [
        (8, {"seed": 0}, "no seed"),
        (kf.Board(8, blocked=["a1", "a2"]), {}, "nothing blocked"),
        (kf.Board(10, piece="zebra"), {}, "the knight"),
        ((5, 30), {"start": (0, 0), "end": (0, 1)}, "at least 6"),
        ((3, 4), {}, "smaller than"),
        ((8, 3), {}, "smaller than"),
    ],
)
def test_the_construction_never_searches(board, options, words):
    with pytest.raises(ValueError, match=words):
        construct(board, **options)


def test_the_construction_gives_proofs_and_the_smallest_boards():
    assert list(construct(1)) == [(0, 0)]
    checker.check_tour(construct((4, 5)))
    with pytest.raises(kf.NoTourError, match="colours"):
        construct(7, closed=True)


def test_the_search_for_a_block_ends():
    with pytest.raises(RuntimeError, match="no path"):
        blocks.crossing((6, 6), (0, 0), (0, 2), ())
    with pytest.raises(RuntimeError, match="no path"):  # the port is no move of that block
        blocks.detour((6, 6), ((0, -1), (2, -2)), ((0, 0), (0, 1)))
