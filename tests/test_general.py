"""Boards that wrap, and pieces with several leaps."""

import json
import pickle
import re
from contextlib import suppress
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import knightfast as kf

from . import brute_force, known
from .brute_force import PIECES
from .graph_checker import cheapest, check_tour, check_walk, every_tour, graph_of, is_closed
from .strategies import sweep


@st.composite
def boards(draw, side, most=10**9, share=0.2):
    random = draw(st.randoms(use_true_random=True))
    rows = random.randint(1, side)
    cols = max(random.randint(1, min(side, most // rows)) for _ in range(2))
    piece = random.choice(PIECES)
    wrap = random.choice(
        ["rows", "cols", "both", *[None] * (type(piece) is list or piece == "king")]
    )
    mask = np.array([random.random() for _ in range(rows * cols)]) < random.choice([0, share])
    mask[-1] = False
    return kf.Board.from_mask(mask.reshape(rows, cols), piece=piece, wrap=wrap)


def test_the_names_of_pieces():
    assert kf.Board(8, piece=[(1, 1), (1, 0)]).piece == "king"
    assert kf.Board(8, piece=["camel", (2, 1)]).piece == ((1, 2), (1, 3))
    assert kf.Board(8, piece=[(2, 1)]) == kf.Board(8) != kf.Board(8, wrap="rows")
    assert repr(kf.Board(8, wrap="both")) == "Board((8, 8), wrap='both')"


@pytest.mark.parametrize(
    "call",
    [
        lambda: kf.Board(8, wrap="torus"),
        lambda: kf.Board(8, piece="horse", wrap="rows"),
        lambda: kf.Board(8, piece=[(0, k) for k in range(1, 10)]),
        lambda: kf.Board(None, piece="king"),
        lambda: kf.tour(kf.Board(8, wrap="both"), method="construct"),
        lambda: kf.tour(kf.Board(8, wrap="rows"), closed=True, symmetry="quarter-turn"),
        lambda: kf.longest_tour(kf.Board(8, piece="king")),
        lambda: kf.tour(kf.Board(10**4, piece="king")),
        lambda: kf.all_tours(kf.Board(10**4, piece="king")),
        lambda: kf.distance(kf.Board(10**6, wrap="both"), (0, 0), (5, 5)),
    ],
)
def test_refusals(call):
    with pytest.raises(ValueError):
        call()


@pytest.mark.parametrize("part", sweep(range(4), [0]))
def test_known_answers(part):
    for case in known.GRAPHS[part::4]:
        board = kf.Board.from_text("\n".join(case["board"]), piece=case["piece"], wrap=case["wrap"])
        ends = {name: case[name] for name in ("start", "end", "closed")}
        assert kf.has_tour(board, **ends) == case["tour"], case
        if case["tour"]:
            check_tour(kf.tour(board, **ends), **ends)
        assert case["count"] is None or kf.count_tours(board, **ends) == case["count"], case


def test_the_theorems_of_watkins():
    """Watkins and Hoenigman (1997) for the torus, and Watkins (2000) for the cylinder."""
    for rows, cols in product(range(1, 10), repeat=2):
        on_cylinder = rows > 1 and not (rows in (2, 4) and cols % 2 == 0)
        for wrap, expected in ("both", True), ("cols", on_cylinder):
            board = kf.Board((rows, cols), wrap=wrap)
            assert kf.has_tour(board, closed=True) == (expected and rows * cols > 2), board


@pytest.mark.parametrize("wrap", ["rows", "cols", "both"])
def test_an_empty_board_is_constructed(wrap):
    huge = kf.tour(kf.Board(10**9 + 1, wrap=wrap), closed=True)
    assert huge.closed and pickle.loads(pickle.dumps(huge))[10**17] == huge[10**17]
    for ends in {"start": (3, 4)}, {"end": (3, 4), "closed": True}:
        check_tour(kf.tour(kf.Board(21, wrap=wrap), **ends), **ends)


@pytest.mark.parametrize("part", sweep(range(40), [0]))
def test_every_engine_against_brute_force(part):
    has_tour = [brute_force.check(seed) for seed in range(60 * part, 60 * part + 60)]
    assert 5 < sum(has_tour) < 55


@given(boards(5, 12), st.booleans())
def test_the_other_solvers_agree(board, closed):
    for solve in kf.reference.tour, lambda *x, **y: kf.tour(*x, **y, method="warnsdorff"):
        if kf.has_tour(board, closed=closed):
            check_tour(solve(board, closed=closed), closed=closed)
        else:
            with pytest.raises(kf.NoTourError):
                solve(board, closed=closed)


def test_hidato():
    board, rng = kf.Board(20, blocked=[(3, 3), (9, 12)], piece="king"), np.random.default_rng(0)
    clues = np.where(rng.random(board.shape) < 0.4, kf.tour(board, seed=0).grid, -1)
    check_tour(found := kf.tour(board, clues=clues))
    assert (found.grid == clues)[clues >= 0].all()


@pytest.mark.parametrize("piece", ["king", [(0, 3), (2, 2)]])
def test_a_large_board_with_holes(piece):
    mask = np.zeros((60, 61), bool)
    mask[5:-5, 5:-5] = np.random.default_rng(1).random((50, 51)) < 0.05
    for ends in {}, {"closed": True}, {"start": (0, 5), "end": (59, 30)}:
        check_tour(kf.tour(kf.Board.from_mask(mask, piece=piece), **ends), **ends)


@given(boards(11, share=0.4), st.randoms())
def test_paths(board, random):
    around, free = graph_of(board), np.argwhere(~board.blocked)
    start, goal, other = random.choices(sorted(around), k=3)
    best, expected = cheapest(around, np.ones(board.shape), [start]), np.full(board.shape, -1)
    for square, (_, moves, _) in best.items():
        expected[square] = moves
    assert (kf.distance_map(board, start) == expected).all()
    assert (kf.distances(board, start, free) == expected[~board.blocked]).all()
    assert (kf.distances(board, free[:3], start) == expected[~board.blocked][:3]).all()
    assert board.moves(start) == sorted(around[start])
    assert {*map(tuple, kf.squares_within(board, start, 2).tolist())} == {
        x for x in best if best[x][1] <= 2
    }
    assert kf.count_shortest_paths(board, start, goal) == best.get(goal, [0])[-1]
    with suppress(ImportError):
        assert board.adjacency().sum() == sum(map(len, around.values()))
    if goal not in best:
        with pytest.raises(kf.NoPathError):
            kf.distance(board, start, goal)
        return
    paths = [
        kf.shortest_path(board, start, goal, method=x, trace=True) for x in ("auto", "astar", "bfs")
    ]
    paths += [
        find(board, start, goal, heuristic="euclidean")
        for find in (kf.shortest_path, kf.reference.shortest_path)
    ]
    paths += [
        kf.reference.shortest_path(board, start, goal),
        next(kf.all_shortest_paths(board, start, goal)),
    ]
    for path in paths:
        check_walk(around, path)
        assert (path[0], path[-1], path.moves) == (start, goal, best[goal][1])
    assert kf.distance(board, start, [goal, other]) == min(
        best[x][1] for x in (goal, other) if x in best
    )

    costs = np.random.default_rng(random.getrandbits(9)).integers(4, size=board.shape) / 2
    terrain = kf.Terrain(np.where(board.blocked, np.inf, costs), piece=board.piece, wrap=board.wrap)
    best, totals = cheapest(around, costs, [start]), kf.cost_map(terrain, start)
    assert pickle.loads(pickle.dumps(terrain)) == terrain
    assert {x: totals[x] for x in around if totals[x] < np.inf} == {
        x: y[0] for x, y in best.items()
    }
    for find in kf.cheapest_path, kf.reference.cheapest_path:
        check_walk(around, path := find(terrain, start, goal))
        assert (path.cost, path.moves) == best[goal][:2] and "</svg>" in path.svg()


@given(
    boards(9),
    st.sampled_from(["first", "pohl", "roth", "random"]),
    st.sampled_from(["auto", "euclidean"]),
)
def test_study_and_its_twins(board, ties, heuristic):
    around = graph_of(board)
    start, goal = min(around), max(around)
    walk = kf.study.warnsdorff(board, start, ties=ties, seed=1)
    assert walk == kf.reference.study.warnsdorff(board, start, ties=ties, seed=1)
    check_walk(around, squares := [*map(tuple, walk.squares.tolist())])
    assert walk.exits.tolist() == [len(around[x] - {*squares[:k]}) for k, x in enumerate(squares)]
    assert kf.study.warnsdorff_lengths(board, [start], ties=ties, seed=1) == [len(walk)]
    assert kf.study.astar(board, start, goal, heuristic=heuristic) == kf.reference.study.astar(
        board, start, goal, heuristic=heuristic
    )


@pytest.mark.parametrize(
    ("piece", "wrap"), [("knight", "both"), ("king", None), ([(0, 3), (2, 2)], "cols")]
)
def test_files_pickles_and_checks(run, piece, wrap):
    tour = kf.tour(kf.Board(7, blocked=["c3"], piece=piece, wrap=wrap), closed=True, seed=3)
    for name in "t.json", "t.csv", "t.npy":
        tour.save(name)
        assert (
            kf.read_tour(name, piece=piece, wrap=wrap)
            == kf.read_tour(name, board=tour.board)
            == tour
        )
    assert kf.read_tour("t.json") == pickle.loads(pickle.dumps(tour)) == tour
    assert json.loads(Path("t.json").read_text("utf-8"))["format_version"] == 2
    assert "with 1 hole" in run("verify t.json")
    squares = list(tour)
    far = next(k for k in range(2, 48) if squares[k] not in tour.board.moves(squares[0]))
    squares[1], squares[far] = squares[far], squares[1]
    with pytest.raises(kf.InvalidTourError, match="step 1 is illegal"):
        kf.Tour.from_squares(tour.board, squares)
    with pytest.raises(kf.InvalidTourError):
        kf.Tour.from_grid(tour.grid)


def test_commands(run):
    tours = every_tour(around := graph_of(kf.Board(3, piece="king")))
    loops = sum(is_closed(around, tour) for tour in tours) // 18
    assert (
        run("count 3 --piece king --closed")
        == run("count 3 --piece 0,1+1,1 --closed")
        == f"{loops}\n"
    )
    assert run("path 8 a1 h3 --wrap cols") == "a1 h3\n"
    run("tour 7 --wrap both --closed -o t.txt")
    assert "closed" in run("verify t.txt --wrap both")


def test_a_wrapped_move_leaves_one_edge_and_enters_at_the_other():
    svg = kf.shortest_path(kf.Board(8, wrap="cols"), "a1", "h3").svg(style="line")
    assert re.findall(r'points="(.*?)"', svg) == ["0,7 -0.5,6", "7.5,6 7,5"]
