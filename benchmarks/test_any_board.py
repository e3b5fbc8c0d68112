"""Tours of boards with holes, random tours, and counting."""

from functools import partial

import pytest

import knightfast as kf
from knightfast._core.stopping import unlimited
from knightfast.board import geometry_of
from knightfast.tours.graph import Graph
from knightfast.tours.padded import Padded
from knightfast.tours.question import ask
from knightfast.tours.search.exact import ExactSearch
from tests.checker import check_tour

from . import boards, peers
from .conftest import duration


def grid(board, **options):
    return kf.tour(board, **options).grid


WARNSDORFF = partial(grid, 1000, method="warnsdorff")
YARDSTICK = "Warnsdorff on the empty 1000×1000"


def test_against_cp_sat(score):
    board = boards.balanced_holes(50)
    solve = peers.cp_sat(board)
    assert kf.Tour.from_squares(board, solve()).closed
    check_tour(kf.tour(board, closed=True), closed=True)
    ours, theirs = score.time(partial(grid, board, closed=True), solve, rounds=2)
    score.faster("search", "Closed, 50×50, 5% blocked", ours, "OR-Tools CP-SAT", theirs, 500)


def test_holes(score):
    board = boards.balanced_holes(1000)
    check_tour(kf.tour(board, closed=True), closed=True)
    kinds = {
        "any ends": {},
        "a given start": {"start": (500, 0)},
        "given ends": {"start": (0, 0), "end": (999, 998)},
    }
    calls = [partial(grid, board, **options) for options in [{"closed": True}, *kinds.values()]]
    closed, *opens, yardstick = score.time(*calls, WARNSDORFF)
    score.relative("search", "Closed, 1000×1000, 5% blocked", closed, YARDSTICK, yardstick, 200)
    for name, seconds in zip(kinds, opens, strict=True):
        score.relative("search", f"The same, open, {name}", seconds, "the closed one", closed, 2)


def test_memory_of_the_exact_search(score):
    def decide():
        padded = Padded(geometry_of(300), unlimited)
        question = ask(padded.geometry, None, None, False)
        ExactSearch(question, Graph(padded), 0, unlimited).kernel.run(1, 1)

    score.record(
        "memory", "The exact search, 300×300", score.peak(decide) / 300**2, " bytes a square"
    )


def test_seeded(score):
    ours, theirs = score.time(partial(grid, 1000, seed=1), WARNSDORFF)
    score.relative("search", "Seeded, the empty 1000×1000", ours, YARDSTICK, theirs, 20)


def test_counting(score):
    assert kf.count_tours(6, closed=True) == 9862
    ours, theirs = score.time(partial(kf.count_tours, 6, closed=True), WARNSDORFF)
    score.relative("search", "Counting 6×6's closed tours", ours, YARDSTICK, theirs, 1)


@pytest.mark.parametrize("name", ["disc", "ring", "cross", "letter H", "letter T"])
def test_drawn_shapes(score, name):
    board = boards.drawn(name, 300)
    tour = kf.tour(board, closed=True)
    check_tour(tour, closed=True)
    (seconds,) = score.time(partial(grid, board, closed=True))
    work = f"Closed tour of a {name} in 300×300"
    score.record("other", work, seconds / len(tour) * 1e9, " ns a square", Time=duration(seconds))


@pytest.mark.parametrize("piece", ["zebra", "giraffe", (3, 4)])
def test_other_leapers(score, piece):
    board = kf.Board(300, piece=piece)
    check_tour(kf.tour(board, closed=True), closed=True)
    (seconds,) = score.time(partial(grid, board, closed=True))
    work = f"Closed tour of 300×300 by the {piece}" + " leaper" * isinstance(piece, tuple)
    if piece == "zebra":
        peak = score.peak(partial(grid, board, closed=True)) / 300**2
        score.record("memory", work, peak, " bytes a square", at_most=64)
    score.record("other", work, seconds / 300**2 * 1e9, " ns a square", Time=duration(seconds))
