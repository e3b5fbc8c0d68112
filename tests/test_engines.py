"""Which engine answers, and what the logger hears of it."""

import logging
import pickle
import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import knightfast as kf
from knightfast.board import geometry_of
from knightfast.paths import batches, table
from knightfast.paths import engines as path_engines
from knightfast.paths.query import MapQuery, Query, Strategy
from knightfast.tours import engines as tour_engines

from . import checker
from .strategies import LEAPERS, boards, squares

HOLES = kf.Board(40, blocked=[(10, 10), (20, 21)])
WALL = kf.Board(100, blocked=[(row, col) for row in range(95) for col in (50, 51)])


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("one square", lambda: kf.tour(1)),
        ("construct", lambda: kf.tour(1000, start=(5, 5))),
        ("construct", lambda: kf.tour(8, start="a1", method="construct")),
        ("greedy", lambda: kf.tour(8, start="a1")),
        ("warnsdorff", lambda: kf.tour(HOLES, method="warnsdorff")),
        ("repair", lambda: kf.tour(HOLES)),
        ("loops", lambda: kf.tour(8, seed=1)),
        ("loops", lambda: kf.tour(kf.Board(40, piece="zebra"))),
        ("sectors", lambda: kf.tour(30, closed=True, symmetry="half-turn")),
        ("trading", lambda: kf.tour(30, clues={"d4": 100})),
        ("puzzle", lambda: kf.tour(5, clues=kf.tour(5).grid | np.eye(5, dtype=int) * -1)),
        ("exact", lambda: kf.tour(6, closed=True, symmetry="half-turn")),
        ("backtracking", lambda: next(kf.all_tours(5))),
        ("local search", lambda: kf.longest_tour(7, closed=True, seed=1).tour),
        ("reference", lambda: kf.reference.tour(5)),
        ("formula", lambda: kf.shortest_path(8, "a1", ["h8", "h7"])),
        ("leaper formula", lambda: kf.shortest_path(kf.Board(None, piece="zebra"), (0, 0), (9, 9))),
        ("astar", lambda: kf.shortest_path(HOLES, "a1", "h8")),
        ("bfs", lambda: kf.shortest_path(10**9, "a1", "h8", method="bfs")),
        ("tiles", lambda: kf.shortest_path(WALL, (0, 0), (0, 99))),
        ("buckets", lambda: kf.cheapest_path(np.full((8, 8), 2), "a1", "h8")),
        ("calendar", lambda: kf.cheapest_path(np.full((8, 8), 0.5), "a1", "h8")),
        ("listing", lambda: next(kf.all_shortest_paths(8, "a1", "h8"))),
    ],
)
def test_a_result_names_its_engine(name, call):
    found = call()
    copy = pickle.loads(pickle.dumps(found))
    assert (found.engine, copy.engine) == (name, None) and copy == found


def test_values_describe_themselves():
    assert (
        repr(kf.Terrain([[1, np.inf]], piece="horse"))
        == "<Terrain (1, 2), piece='horse', 1 blocked>"
    )
    assert repr(kf.cheapest_path(np.full((3, 3), 2), "a1", "b3")).endswith("moves=1, cost=2>")
    assert kf.longest_tour(3)._repr_svg_() == kf.longest_tour(3).tour.svg()
    lazy = kf.tour(5).lazy_grid
    assert (len(lazy), lazy.size) == (5, 25)
    for value in (
        kf.Board(3),
        kf.Terrain([[1]]),
        kf.tour(5),
        kf.longest_tour(3),
        kf.shortest_path(8, "a1", "b3"),
    ):
        assert value != "a1"


def test_a_checked_tour_has_no_engine():
    assert kf.Tour.from_grid(kf.tour(5).grid).engine is None


def test_the_logger_hears_of_reductions_proofs_and_engines(caplog):
    with caplog.at_level(logging.DEBUG, "knightfast"):
        kf.count_tours(6, prefix=["a1", "b3"], require=[("c3", "d5")], limit=2)
        kf.has_tour(7, closed=True)
        kf.shortest_path(WALL, (0, 0), (0, 99))
    for words in (
        "reduction prefix",
        "engine inspection: gave up",
        "engine exact: answered",
        "proof colours: there is no tour",
        "engine astar: handed over",
    ):
        assert words in caplog.text
    assert not logging.getLogger("knightfast").handlers


def test_the_manual_lists_every_engine():
    if not (page := Path(__file__).parent.parent / "docs" / "how-it-works.md").exists():
        pytest.skip("the manual is not beside the tests")
    listed = set(re.findall(r"(?m)^\| `([a-z ]+)` \|", page.read_text("utf-8")))
    tables = [*tour_engines.METHODS.values(), tour_engines.COUNTS, batches.BATCHES]
    tables += [
        rows for name, rows in vars(path_engines).items() if type(rows) is list and name.isupper()
    ]
    assert {row.name for rows in tables for row in rows} <= listed


@given(boards(20, [*LEAPERS, "horse"], smallest=6), st.data(), st.sampled_from(Strategy))
def test_every_path_engine_that_applies(board, data, strategy):
    start, goal = data.draw(squares(board)), data.draw(squares(board))
    expected = checker.distances(board.blocked, board.piece, start)
    for engine in path_engines.PATHS:
        query = Query(geometry_of(board), start, goal, strategy)
        named = None if start == goal else table.run([engine], query)
        found = named and named[0].found
        if isinstance(found, np.ndarray):
            checker.check_path(kf.ShortestPath(board, found, 0), start, goal, expected[goal])
        else:
            assert found in (None, expected[goal])
    for engine in path_engines.MAPS:
        named = table.run([engine], MapQuery(geometry_of(board), start))
        assert named is None or (named[0] == expected).all()
