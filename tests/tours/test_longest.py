import itertools
import pickle
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import knightfast as kf
from knightfast._core import stopping
from knightfast._kernels.graphs.branch_and_bound import LongestSearch
from knightfast.board import geometry_of
from knightfast.cli.workloads import random_board

from .. import checker, known
from ..strategies import boards, free_squares, sweep, tour_or_none, walked_boards


def check(board, found, start=None, closed=False):
    checker.check_tour(found.tour, start, closed=closed)
    assert found.tour.board.piece == board.piece and len(found.tour) <= found.bound
    assert (found.tour.board.blocked >= board.blocked).all()
    skipped = np.argwhere(found.tour.board.blocked > board.blocked)
    assert np.array_equal(found.skipped, skipped)


def test_known_lengths():
    for answers in known.LONGEST:
        board = kf.Board.from_text("\n".join(answers["board"]))
        options = {key: answers[key] for key in ("start", "closed")}
        found = kf.longest_tour(board, **options)
        check(board, found, **options)
        assert len(found.tour) == answers["longest"]


@given(walked_boards() | boards(4) | boards(7, shares=[0.6]), st.data(), st.booleans())
def test_the_bound_is_true(board, data, closed):
    start = data.draw(st.none() | st.sampled_from(free_squares(board)))
    longest = checker.brute_force_longest(board.blocked, board.piece, start, closed)
    seed = data.draw(st.none() | st.integers())
    found = tour_or_none(board, kf.longest_tour, start=start, closed=closed, seed=seed)
    assert (found is None) == (longest == 0)
    if found is not None:
        check(board, found, start, closed)
        assert len(found.tour) == found.bound == longest


@pytest.mark.parametrize(
    ("board", "options", "longest"),
    [
        (kf.Board(6, piece=(2, 3)), {"start": (3, 1), "seed": 0}, 30),
        (kf.Board((5, 8), piece=(1, 4)), {}, 22),
        (kf.Board((3, 4)), {"start": (1, 3)}, 8),
        (kf.Board((4, 10)), {}, 38),
    ],
)
def test_a_small_board_gets_its_longest_loop(board, options, longest):
    found = kf.longest_tour(board, closed=True, **options)
    check(board, found, options.get("start"), True)
    assert len(found.tour) == found.bound == longest


@given(walked_boards() | boards(4) | boards(6, shares=[0.5]), st.data(), st.booleans())
def test_branch_and_bound_alone(board, data, closed):
    free = free_squares(board)
    start = data.draw(st.sampled_from(free))
    around = [checker.successors(board.blocked, board.piece, square) for square in free]
    neighbours = [sum(1 << free.index(other) for other in others) for others in around]
    dark = sum(geometry_of(board).colour(x) << k for k, x in enumerate(free))
    search = LongestSearch(neighbours, dark, closed, 0, len(free))
    search.run(free.index(start), 2 ** len(free) - 1 - 2 ** free.index(start))
    assert len(search.best) == checker.brute_force_longest(
        board.blocked, board.piece, start, closed
    )


@given(boards(60, shares=(0.1, 0.3, 0.5, 0.7)), st.data(), st.booleans())
def test_no_tour_passes_a_bound(board, data, closed):
    """A bound for any start, or for an open tour, holds for the narrower question too."""
    start = data.draw(st.sampled_from(free_squares(board)))
    found = tour_or_none(board, kf.longest_tour, start=start, closed=closed, seed=1)
    if found is not None:
        check(board, found, start, closed)
        assert len(found.tour) <= kf.longest_tour(board, closed=closed).bound
        assert len(found.tour) <= kf.longest_tour(board, start=start).bound


@pytest.mark.parametrize("side", sweep([21, 100, 500], [21, 100]))
@pytest.mark.parametrize("closed", [False, True])
def test_drawn_shapes_reach_their_bound(side, closed):
    y, x = np.indices((side, side)) / side
    disc = np.hypot(y - 0.5, x - 0.47) < 0.45
    letter_v = abs(abs(x - 0.5) - 0.4 * (1 - y)) < 0.12
    for free in disc, letter_v:
        board = kf.Board.from_mask(~free)
        found = kf.longest_tour(board, closed=closed)
        check(board, found, closed=closed)
        assert len(found.tour) == found.bound


@pytest.mark.parametrize("seed", sweep(range(12), [0]))
@pytest.mark.parametrize("closed", [False, True])
def test_scattered_holes_cost_little(seed, closed):
    """At 30%, large regions have no move to spare, and a careless search unravels the tour."""
    board = random_board(500 if seed else 200, 0.3, seed)
    found = kf.longest_tour(board, closed=closed)
    check(board, found, closed=closed)
    assert len(found.tour) >= 0.998 * found.bound


@pytest.mark.parametrize(
    ("blocked", "options", "least"),
    [
        ([(2, 40), (2, 1735)], {"start": (1, 827)}, 1),
        ([(1, 488), (1, 1805), (0, 1748), (0, 617)], {"start": (0, 1225), "closed": True}, 0.1),
        ([(0, 944)], {"closed": True}, 1),
    ],
)
def test_long_strips(blocked, options, least):
    board = kf.Board((3, 2000), blocked=blocked)
    found = kf.longest_tour(board, **options)
    check(board, found, **options)
    assert len(found.tour) >= least * found.bound


def test_a_full_tour_skips_nothing():
    for size in 1, 8, 10**9:
        found = kf.longest_tour(size)
        assert (len(found.tour), found.skipped.shape, found.bound) == (size**2, (0, 2), size**2)


def test_the_largest_part_need_not_hold_the_longest_tour():
    comb_and_line = "#.#.#.#\n.......\n#.#.#.#\n#######\n......."
    board = kf.Board.from_text(comb_and_line.replace("\n", "##\n") + "..", piece=(0, 1))
    found = kf.longest_tour(board)
    assert len(found.tour) == 9 and found.tour[0][0] == 4


def test_a_timeout_gives_the_best_so_far(monkeypatch):
    """The clock here ticks once a poll."""
    board = random_board(300, 0.3)
    lengths = []
    for timeout in 0, 2, 4, 8, 16, None:
        monkeypatch.setattr(stopping, "time", SimpleNamespace(monotonic=itertools.count().__next__))
        try:
            found = kf.longest_tour(board, closed=True, timeout=timeout)
        except TimeoutError:
            lengths.append(0)
        else:
            check(board, found, closed=True)
            lengths.append(len(found.tour))
    assert lengths == sorted(lengths) and lengths[0] == 0
    assert any(0 < length < lengths[-1] for length in lengths)


def test_the_result():
    found = kf.longest_tour(7, closed=True, start="a2")
    assert repr(found) == "<LongestTour of 48 squares, 1 skipped, bound=48>"
    copy = pickle.loads(pickle.dumps(found))
    assert copy == found != kf.longest_tour(7) and hash(copy) == hash(found)
    assert not copy.skipped.flags.writeable
    assert len({kf.longest_tour(7, closed=True, seed=seed) for seed in range(20)}) == 20


def test_refusals():
    with pytest.raises(kf.NoTourError, match=r"no loop through b2 \(1, 1\)"):
        kf.longest_tour(3, start="b2", closed=True)
    with pytest.raises(kf.BoardTooLargeError):
        kf.longest_tour(10**5 + 1, closed=True)
    with pytest.raises(ValueError, match="paths only"):
        kf.longest_tour(kf.Board(8, piece="horse"))


@pytest.mark.parametrize("short", [3, 5, 7, 9, 11, 13, 15])
def test_an_odd_board_needs_no_search(short):
    for long in range(max(short, 11), 36, 2):
        for shape, start in ((short, long), None), ((long, short), (0, 0)), ((short, long), (1, 2)):
            found = kf.longest_tour(shape, start=start, closed=True)
            check(kf.Board(shape), found, start, True)
            assert (len(found.tour), found.tour.engine) == (short * long - 1, "construct")
    found = kf.longest_tour((short, 21), start=(0, 1))
    assert (found.tour[0], len(found.tour)) == ((0, 1), found.bound)
