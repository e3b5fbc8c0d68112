"""Holes, given ends, other leapers and seeds."""

import itertools
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import knightfast as kf
from knightfast.board import geometry_of
from knightfast.tours.colours import colour_counts

from .. import checker, known
from ..strategies import boards, free_squares, rectangle_id, sweep, tour_or_none, walked_boards
from .by_name import COUNTS, UNDECIDED, check_engines, count_by

SMALL = [x for x in known.RECTANGLES if x["rows"] * x["cols"] <= 30]


def check_answer(board, exists, solver=kf.tour, **options):
    tour = tour_or_none(board, solver, **options)
    assert (tour is not None) == exists, options
    if tour:
        checker.check_tour(tour, **options)


def test_known_shaped_boards():
    for answers in known.SHAPED_BOARDS:
        board = kf.Board.from_text("\n".join(answers["board"]), piece=answers["piece"])
        options = {key: answers[key] for key in ("start", "end", "closed")}
        check_answer(board, answers["tour"], **options)
        check_engines(board, answers["tour"], ["greedy", "repair", "loops", "strip"], **options)
        assert check_engines(board, answers["tour"], ["exact"], budget=2**62, **options)


@pytest.mark.parametrize("answers", sweep(known.RECTANGLES, SMALL), ids=rectangle_id)
def test_known_pairs_of_ends(answers):
    shape = answers["rows"], answers["cols"]
    for (s, start), (e, end) in itertools.permutations(enumerate(np.ndindex(shape)), 2):
        exists = answers["ends"][s][e] == "1"
        check_answer(shape, exists, start=start, end=end)
        assert s > e or check_engines(shape, exists, ["exact"], budget=2**62, start=start, end=end)


@given(walked_boards() | boards(4), st.data(), st.booleans())
def test_everything_agrees_with_brute_force(board, data, closed):
    free = free_squares(board)
    start, end = (data.draw(st.none() | st.sampled_from(free)) for _ in range(2))
    end = None if start == end and len(free) > 1 else end
    expected = [
        tour
        for tour in checker.brute_force_tours(board.blocked, board.piece)
        if start in (None, tour[0]) and end in (None, tour[-1])
        if not closed or (len(tour) > 2 and checker.all_leaps([tour[0], tour[-1]], board.piece))
        if not closed or start or end or (tour[0] == free[0] and tour[1] < tour[-1])
    ]
    options = {"start": start, "end": end, "closed": closed}
    solvers = [kf.tour, partial(kf.tour, seed=1), partial(kf.tour, method="warnsdorff")]
    for solver in [*solvers, kf.reference.tour]:
        check_answer(board, bool(expected), solver, **options)
    assert check_engines(board, bool(expected), **options) & {"exact", "one square"}
    assert {count_by(name, board, **options) for name in COUNTS} <= {len(expected), UNDECIDED}
    assert [list(tour) for tour in kf.all_tours(board, **options)] == expected
    assert kf.count_tours(board, **options) == len(expected)


@pytest.mark.parametrize("rows", [3, 4, 5])
def test_long_narrow_boards_with_both_ends(rows):
    for start, end in [((0, 0), (0, 999)), ((0, 500), (0, 501)), ((0, 1), (0, 0))]:
        check_answer((rows, 1000), True, start=start, end=end)


def test_a_large_board_with_holes():
    holes = np.zeros((200, 200), bool)
    holes[4:-4, 4:100] = np.random.default_rng(0).random((192, 96)) < 0.05
    board = kf.Board.from_mask(holes | holes[:, ::-1])  # the mirror image balances the colours
    for options in {"closed": True}, {}, {"end": (0, 5)}, {"start": (0, 0), "end": (199, 0)}:
        check_answer(board, True, **options)


def test_a_few_free_squares_at_the_far_end():
    mask = np.ones((1500, 1500), bool)
    mask[-3:, -4:] = False
    for method in "auto", "warnsdorff":
        checker.check_tour(kf.tour(kf.Board.from_mask(mask), method=method))


def test_the_camel_tours_one_colour():
    dark = np.indices((8, 8)).sum(axis=0) % 2
    check_answer(kf.Board.from_mask(dark, piece="camel"), True, closed=True)


@pytest.mark.parametrize(
    ("board", "options", "words"),
    [
        (kf.Board(8, blocked=["a1", "h8"]), {}, "colours do not balance.* 32 .* 30 .*longest_tour"),
        (kf.Board(8, blocked=["b3", "c2", "d4", "e5"]), {}, r"a1 \(7, 0\) cannot be entered"),
        (kf.Board(8, blocked=["b3", "e5"]), {"closed": True}, "a1.*entered and left"),
        (kf.Board(10**9, piece="camel"), {}, "in pieces"),
        (kf.Board(8, piece="camel", blocked=["d4", "d5"]), {}, "in pieces; no moves join a8"),
        (kf.Board(8, piece=(1, 10**30)), {}, "cannot be entered"),
        (kf.Board(8, piece="zebra"), {"closed": True}, r"shared out.* round [a-h]\d \("),
        (kf.Board((3, 17)), {"start": (0, 2), "end": (2, 2)}, "exhausted"),
        (kf.Board(1), {"closed": True}, "3 squares"),
    ],
)
def test_a_proof_says_which_it_is(board, options, words):
    with pytest.raises(kf.NoTourError, match=words):
        kf.tour(board, **options)


@pytest.mark.parametrize("piece", ["knight", "camel", (0, 2), (2, 2), (3, 6), (2, 6)])
def test_colours_are_counted_alike_with_and_without_a_mask(piece):
    for shape in itertools.product(range(1, 14), repeat=2):
        geometry = geometry_of(kf.Board(shape, piece=piece))
        colours = [geometry.colour(square) for square in np.ndindex(shape)]
        assert colour_counts(geometry) == (colours.count(0), colours.count(1))
        assert geometry.colours(np.s_[0 : shape[0], 0 : shape[1]]).ravel().tolist() == colours


def test_seeds():
    for options in {}, {"closed": True}, {"start": (0, 0), "end": (0, 1)}:
        tours = {kf.tour(8, seed=seed, **options) for seed in range(-50, 50)}
        assert len(tours) == 100
        for tour in tours:
            checker.check_tour(tour, **options)
    assert kf.tour(9, seed=np.int8(5)) == kf.tour(9, seed=5) != kf.tour(9, seed=5 + 2**64)
    for shape in (3, 3001), (3000, 4), (101, 101):
        checker.check_tour(kf.tour(shape, seed=1))


def test_a_seeded_tour_has_no_repeating_blocks():
    tour = kf.tour(120, seed=3)
    moves = np.zeros((120, 120), int)
    moves[tuple(tour.squares[:-1].T)] = np.diff(tour.squares, axis=0) @ [5, 1]
    for shift in itertools.product(range(13), repeat=2):
        assert not any(shift) or (moves == np.roll(moves, shift, (0, 1))).mean() < 0.25


@pytest.mark.parametrize(
    ("board", "options", "error", "words"),
    [
        (8, {"start": "a1", "end": (7, 0)}, ValueError, "closed=True"),
        (8, {"start": (8, 0)}, ValueError, "start"),
        (kf.Board(8, blocked=["a1"]), {"end": "a1"}, ValueError, "end 'a1' is blocked"),
        (8, {"method": "magic"}, ValueError, "method.*magic"),
        (8, {"seed": 1.5}, TypeError, "seed.*1.5"),
        (8, {"closed": "no"}, TypeError, "closed"),
        (8, {"timeout": -1}, ValueError, "timeout"),
        (8, {"timeout": float("nan")}, ValueError, "timeout"),
        (8, {"timeout": "1"}, TypeError, "timeout"),
        (None, {}, ValueError, "edges"),
        (kf.Board(8, piece="horse"), {}, ValueError, "paths only"),
        (kf.Board.from_text("##"), {}, ValueError, "no free square"),
        (10**5, {"seed": 1}, kf.BoardTooLargeError, "2,000,000,000"),
    ],
)
def test_bad_arguments_are_named(board, options, error, words):
    with pytest.raises(error, match=words):
        kf.tour(board, **options)
