"""What must hold on every platform, with any allowed NumPy, and without the SAT solver."""

import json
import sys
from pathlib import Path

import numpy as np
import pytest

import knightfast as kf
from knightfast import files
from knightfast.board import geometry_of

from . import answers, checker, known


@pytest.fixture
def without_pysat(monkeypatch):
    for name in "pysat", "pysat.solvers", "pysat.card":
        monkeypatch.setitem(sys.modules, name, None)


@pytest.mark.parametrize("kind", answers.KINDS)
def test_answers_are_the_same_everywhere(kind, without_pysat):
    assert answers.digest(kind) == json.loads(answers.DIGESTS.read_text("utf-8"))[kind]


def test_a_total_that_needs_the_top_bit_of_a_label():
    costs = np.full((2, 2067), 254)
    assert kf.cheapest_path(costs, (0, 0), (1, 2066)).cost == 262382
    assert kf.cheapest_path(np.full((2, 4200), 254), (0, 0), [(1, 2066), (0, 4196)]).cost == 262382


def test_indices_need_no_promotion():
    assert kf.count_tours(8, limit=2) == 2
    tour = kf.tour(10**6)
    assert tour.lazy_grid[[0], :2].tolist() == [[tour.index((0, 0)), tour.index((0, 1))]]


@pytest.mark.parametrize("line", ["verify t.npy", "tour t.npy", "tour 8 --clues t.npy"])
def test_an_array_that_is_cut_short(run, line):
    np.save("t.npy", kf.tour(8).grid)
    Path("t.npy").write_bytes(Path("t.npy").read_bytes()[:-8])
    assert "t.npy: it is not a NumPy array of numbers, or is cut short" in run(line, status=2)


def test_no_reader_keeps_a_mapping(tmp_path):
    np.save(path := tmp_path / "k.npy", np.ones((8, 8), np.int64))
    held = [files.read_clues(path, geometry_of(8), None).numbers, files.read_costs(path, (8, 8))]
    held.append(files.read_marked_board(path, geometry_of(None))[1].blocked)
    np.save(path, np.zeros((8, 8), np.int64))
    assert all(array.all() for array in held)


def test_puzzles_are_solved_without_pysat(without_pysat):
    for answer in known.PUZZLES:
        grid = np.array(answer["clues"])
        if len(grid) <= 10:
            assert kf.has_tour(grid.shape, clues=grid) == answer["tour"]
    checker.check_tour(kf.tour(kf.Board(10, piece="zebra"), closed=True), closed=True)


def test_a_timeout_says_where_pysat_might_have_helped(without_pysat):
    with pytest.raises(TimeoutError, match=r"undecided.*PySAT"):
        kf.has_tour(kf.Board(28, piece=(4, 7)), timeout=0.5)
    with pytest.raises(TimeoutError, match=r"may settle it$"):  # it takes no board so large
        kf.tour(2000, seed=1, timeout=0)
