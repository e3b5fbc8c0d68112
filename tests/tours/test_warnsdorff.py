import itertools
import random
from collections import Counter
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import knightfast as kf
from knightfast._core import stopping

from .. import checker, known
from ..strategies import boards, rectangle_id, squares, sweep, tour_or_none

warnsdorff = partial(kf.tour, method="warnsdorff")
OPEN_ENDS = [{"start": (0, 0), "end": (4, 5)}, {"end": (1, 1)}]


@pytest.mark.parametrize("side", [*range(5, 25), 41, 52, 59, 60, 66, 74, 76, 428, 1000])
def test_square_boards_from_a_corner_and_at_random(side, starts=4):
    rng = random.Random(side)
    rows = [rng.randrange(side) for _ in range(starts)]
    for start in [(0, 0), *((row, rng.randrange(row % 2, side, 2)) for row in rows)]:
        checker.check_tour(warnsdorff(side, start=start), start)


@pytest.mark.slow
@pytest.mark.parametrize("first", range(5, 1001, 249))
def test_every_square_board(first):
    for side in range(first, first + 249):
        test_square_boards_from_a_corner_and_at_random(side, starts=2)


@pytest.mark.parametrize("answers", known.RECTANGLES, ids=rectangle_id)
def test_every_start_is_decided(answers):
    shape = answers["rows"], answers["cols"]
    for start, ends in zip(np.ndindex(shape), answers["ends"], strict=True):
        tour = tour_or_none(shape, warnsdorff, start=start)
        assert (tour is not None) == ("1" in ends)
        if tour:
            checker.check_tour(tour, start)


@pytest.mark.parametrize(("rows", "cols", "starts"), known.STARTS_WITH_A_TOUR)
def test_published_numbers_of_starts(rows, cols, starts):
    tours = [tour_or_none((rows, cols), warnsdorff, start=x) for x in np.ndindex(rows, cols)]
    assert sum(tour is not None for tour in tours) == starts


@pytest.mark.parametrize("side", [6, 8, 30, 200])
def test_closed_and_given_ends(side):
    for options in {"closed": True}, {"end": (3, 3)}, {"start": (2, 2), "end": (0, side - 1)}:
        checker.check_tour(warnsdorff(side, **options), **options)


def first_descent(board, start):
    """The plain greedy walk, from its definition."""
    centre = (np.array(board.shape) - 1) / 2
    taken = board.blocked.copy()
    path = [start]

    def rank(square):
        exits = len(checker.successors(taken, board.piece, square))
        return exits, -((square - centre) ** 2).sum(), square

    while True:
        taken[path[-1]] = True
        onward = checker.successors(taken, board.piece, path[-1])
        if not onward:
            return path
        path.append(min(onward, key=rank))


@given(boards(20, ["knight"] * 4 + ["zebra", (0, 1)], (0, 0, 0.01), 5), st.data())
def test_the_reference_gives_the_same_tour_when_the_greedy_walk_finishes(board, data):
    start = data.draw(squares(board))
    path = first_descent(board, start)
    if len(path) == (~board.blocked).sum():
        assert list(warnsdorff(board, start=start)) == path
        assert list(kf.reference.tour(board, start=start)) == path


@pytest.mark.parametrize("options", sweep([{"closed": True}, *OPEN_ENDS], OPEN_ENDS))
def test_the_reference_takes_ends(options):
    checker.check_tour(kf.reference.tour((5, 6), **options), **options)


def test_holes_and_leapers(monkeypatch):
    """It promises only an honest answer. The clock here ticks once a poll, so the test is exact."""
    monkeypatch.setattr(stopping, "time", SimpleNamespace(monotonic=itertools.count().__next__))
    decided = Counter()
    for answers in known.SHAPED_BOARDS[::5]:
        board = kf.Board.from_text("\n".join(answers["board"]), piece=answers["piece"])
        options = {key: answers[key] for key in ("start", "end", "closed")}
        try:
            tour = tour_or_none(board, warnsdorff, timeout=30, **options)
        except TimeoutError:
            continue
        assert (tour is not None) == answers["tour"]
        decided[answers["tour"]] += 1
        if tour:
            checker.check_tour(tour, **options)
    assert decided[True] >= 10 and decided[False] >= 3
    checker.check_tour(warnsdorff(kf.Board(40, blocked=[(10, 10), (20, 21)])))


def test_seeds_vary_the_tour():
    assert len({warnsdorff(8, start="a1", seed=seed) for seed in range(100)}) == 100


def test_a_huge_board_is_refused():
    for solve in warnsdorff, kf.reference.tour:
        with pytest.raises(kf.BoardTooLargeError, match="auto"):
            solve(10**6)


@pytest.mark.parametrize("shape", [(2, 9), (3, 6), (4, 5), (3, 8), (7, 7), (5, 6)], ids=str)
@pytest.mark.parametrize("piece", ["knight", "camel"])
def test_the_reference_has_proofs_of_its_own(shape, piece):
    board = kf.Board(shape, piece=piece)
    for ends in (
        {"start": (1, 1)},
        {"start": (0, 1)},
        {"start": (0, 0), "end": (0, 1), "closed": True},
    ):
        if min(shape) > 3 and not kf.has_tour(board, **ends):
            with pytest.raises(kf.NoTourError):
                kf.reference.tour(board, **ends, timeout=0)
    assert bool(tour_or_none(board, kf.reference.tour)) == kf.has_tour(board)


@pytest.mark.parametrize("shape", [(8, 30000), (30000, 9)])
@pytest.mark.parametrize("closed", [False, True])
def test_a_board_too_long_for_cells_to_hold_their_ties(shape, closed):
    checker.check_tour(kf.tour(shape, closed=closed, method="warnsdorff"), closed=closed)
