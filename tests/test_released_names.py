"""Every name, argument and flag that has been released, used as a user's program would use it.

Each test here passes on the release that it names. They may be added to, but never changed.
"""

import json
from pathlib import Path

import numpy as np
import pytest

import knightfast as kf


def test_3540d52_boards(tmp_path):
    board = kf.Board(size=(3, 4), blocked=["b2"], piece="knight")
    (tmp_path / "board.txt").write_text(text := "....\n.#..\n....", "utf-8")
    assert board == kf.Board.from_text(text=text, piece="knight")
    assert board == kf.Board.from_mask(blocked=board.blocked, piece=(1, 2))
    assert board == kf.read_board(path=tmp_path / "board.txt", piece="knight")
    assert (board.shape, board.piece, board.moves(square="a1")) == (
        (3, 4),
        "knight",
        [(0, 1), (1, 2)],
    )
    assert (board.square(name="a1"), board.name(square=(2, 0))) == ((2, 0), "a1")
    for name in "camel", "zebra", "giraffe", "horse":
        assert kf.Board(None, piece=name).piece == name
    assert kf.__version__.count(".") == 2
    pytest.importorskip("scipy")
    assert board.adjacency().nnz == 24


def test_3540d52_paths():
    ends = {"start": "a1", "goal": "h8"}
    assert kf.distance(board=8, **ends) == 6 and kf.count_shortest_paths(board=8, **ends) == 108
    assert len(list(kf.all_shortest_paths(board=8, **ends))) == 108
    assert kf.distances(board=8, starts=["a1"], goals=["h8"], workers=-1).tolist() == [6]
    assert kf.distance_map(board=8, start=["a1"])[0, 7] == 6
    assert len(kf.squares_within(board=8, start="a1", moves=1)) == 3
    for method, heuristic in ("auto", "auto"), ("bfs", "auto"), ("astar", "euclidean"):
        path = kf.shortest_path(board=8, **ends, method=method, heuristic=heuristic, trace=True)
        assert isinstance(path, kf.ShortestPath) and path.moves == path.cost == len(path) - 1 == 6
    assert len(path.explored) == path.expanded and path.board == kf.Board(8)
    assert np.asarray(path).tolist() == path.squares.tolist() == [list(x) for x in path]
    assert (path[0], path.names()[-1]) == ((7, 0), "h8")
    terrain = kf.Terrain(costs=np.full((8, 8), 2), piece="knight")
    assert terrain.board == kf.Board(8) and terrain.costs[0, 0] == 2
    assert kf.cheapest_path(terrain=terrain, **ends).cost == 12
    assert kf.cost_map(terrain=terrain, start="a1")[0, 7] == 12
    assert kf.reference.shortest_path(board=8, **ends, heuristic="euclidean").moves == 6
    assert kf.reference.cheapest_path(terrain=terrain, **ends).cost == 12


def test_3540d52_tours():
    ends = {"start": "a1", "end": "c2", "closed": True}
    question = ends | {"prefix": ["a1", "b3"], "clues": {"b3": 1}, "symmetry": "half-turn"}
    question |= {"board": 6, "require": [("a1", "b3")], "forbid": [("c3", "e4")]}
    tour = kf.tour(**question, method="auto", seed=1, timeout=None)
    every = list(kf.all_tours(**question))
    assert tour in every and kf.has_tour(**question, timeout=60)
    assert kf.count_tours(**question, timeout=60, workers=2, limit=999, max_memory=2**30) == len(
        every
    )
    assert isinstance(tour, kf.Tour) and tour.closed and tour.board == kf.Board(6)
    assert tour == kf.Tour.from_grid(grid=tour.grid, piece="knight")
    assert tour == kf.Tour.from_squares(board=6, squares=tour.squares)
    assert (tour.to_array(out=np.empty((6, 6), np.int64), workers=2) == tour.lazy_grid).all()
    assert (len(tour), tour[0], tour.index(square="b3"), tour.names()[-1]) == (36, (5, 0), 1, "c2")
    assert tour[:2].tolist() == tour[[0, 1]].tolist() == np.asarray(tour)[:2].tolist()
    assert next(iter(tour)) in tour and str(tour).split()[-6] == "0"
    for method in "warnsdorff", "construct":
        assert kf.tour(6, **ends, method=method).closed
    assert kf.reference.tour(board=6, **ends, timeout=60).closed
    assert kf.has_tour(6, closed=True, symmetry="quarter-turn")
    found = kf.longest_tour(board=7, start="a2", closed=True, seed=1, timeout=60)
    assert isinstance(found, kf.LongestTour)
    assert (len(found.tour), len(found.skipped), found.bound) == (48, 1, 48)


def test_3540d52_files_and_pictures(tmp_path):
    tour, path = kf.tour(6), kf.shortest_path(6, "a1", "f6")
    look = {"first": 1, "numbers": True, "window": np.s_[:4, :4], "style": "board"}
    tour.save(path=tmp_path / "t.csv")
    assert kf.read_tour(path=tmp_path / "t.csv", piece="knight", board=6) == tour
    path.save(tmp_path / "p.svg", **look, animate=2)
    assert (tmp_path / "p.svg").read_text("utf-8") == path.svg(**look, animate=2)
    figure = pytest.importorskip("matplotlib.figure").Figure()
    for thing in tour, path, tour.board:
        ax = figure.add_subplot()
        assert thing.svg(**look).startswith("<svg") and thing.plot(ax=ax, **look) is ax
    assert kf.plot_map(board=6, values=kf.distance_map(6, "a1"), ax=ax) is ax


@pytest.mark.parametrize(
    ("call", "error", "is_a_value_error"),
    [
        (lambda: kf.tour(4), kf.NoTourError, False),
        (lambda: kf.reference.tour(101, closed=True), kf.NoTourError, False),
        (lambda: kf.reference.tour((4, 100), closed=True), kf.NoTourError, False),
        (lambda: kf.distance(3, "a1", "b2"), kf.NoPathError, False),
        (lambda: kf.Tour.from_squares(8, ["a1", "a2"]), kf.InvalidTourError, True),
        (lambda: kf.Board(2**31), kf.BoardTooLargeError, True),
    ],
)
def test_3540d52_errors(call, error, is_a_value_error):
    with pytest.raises(error) as caught:
        call()
    assert isinstance(caught.value, ValueError) == is_a_value_error


def test_3540d52_commands(run):
    Path("clues.txt").write_text(". . . . . .\n" * 5 + "1 . . . . .\n", "utf-8")
    Path("costs.txt").write_text("2 2 2\n" * 3, "utf-8")
    shared = "--piece knight --one-based"
    question = f"6 {shared} --start a1 --end c2 --closed --prefix 'a1 b3' --clues clues.txt"
    question += " --symmetry half-turn --timeout 60"
    assert run(f"count {question} --limit 5 --workers 2 --max-memory 500M") == "5\n"
    run(f"tour {question} --method auto --seed 1 --format csv -o t.csv")
    assert run(f"verify t.csv --board 6 {shared}") == "valid closed tour of 6x6, 36 squares\n"
    run("tour 7 --longest --closed --style line --animate 2 --output t.svg", note="bound is 48")
    traced = run(f"path 3 a1 b3 {shared} --method bfs --trace --format json", note="explored")
    assert json.loads(traced)["squares"] == [[2, 0], [0, 1]]
    run("path 3 a1 b3 --costs costs.txt -o p.txt", note="costs 2")
    run(f"map 3 a1 {shared} --costs costs.txt --format text -o m.txt")
    assert np.loadtxt("p.txt").shape == (2, 2) and np.loadtxt("m.txt")[0, 1] == 2
    assert run(f"moves in.txt --board inf --bare {shared}", "1 1 2 3") == "1\n"
