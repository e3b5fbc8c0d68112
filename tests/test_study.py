"""The two textbook algorithms, against their twins, the rules and a published census."""

import itertools
import json
import pickle
from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import knightfast as kf
from knightfast import study
from knightfast.reference import study as twin

from . import checker, known
from .strategies import LEAPERS, boards, free_squares, squares, sweep, tour_or_none, walked_boards

PIECES = [*LEAPERS, "horse", "horse", (1, 10**30)]
KNIGHT = sorted(checker.moves_of("knight"))


@st.composite
def rules(draw, board):
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    arrays = [rng.integers(3, size=board.shape), rng.random(board.shape) - 0.5]
    arrays.append(rng.integers(2, size=board.shape).astype(np.uint64) + np.uint64(2**63))
    ties = ["first", "pohl", "roth", "random", *arrays][draw(st.integers(0, 6))]
    order = draw(st.none() | st.permutations(sorted(checker.moves_of(board.piece))))
    return {"ties": ties, "order": order, "seed": draw(st.integers())}


@given(boards(14, PIECES), st.data())
def test_a_walk_follows_the_rule_and_its_twin(board, data):
    start, rule = data.draw(squares(board)), data.draw(rules(board))
    walk = study.warnsdorff(board, start, **rule)
    assert walk == twin.warnsdorff(board, start, **rule) and walk.backtracks == 0
    visited = [tuple(square) for square in walk.squares.tolist()]

    def exits(square, steps):
        return set(checker.successors(board.blocked, board.piece, square)) - set(visited[:steps])

    for steps, square in enumerate(visited, 1):
        onward = {other: len(exits(other, steps)) for other in exits(square, steps)}
        assert walk.exits[steps - 1] == len(onward) and walk.grid[square] == steps - 1
        assert onward[visited[steps]] == min(onward.values()) if steps < len(walk) else not onward
    assert (walk.grid >= 0).sum() == len(walk) and walk.complete == (
        len(walk) == (~board.blocked).sum()
    )


@given(walked_boards() | boards(4, PIECES), st.data())
def test_backtracking_decides(board, data):
    start, rule = data.draw(squares(board)), data.draw(rules(board))
    ours, theirs = (
        tour_or_none(board, solve, start=start, backtrack=True, **rule)
        for solve in (study.warnsdorff, twin.warnsdorff)
    )
    tours = checker.brute_force_tours(board.blocked, board.piece)
    assert ours == theirs and (ours is not None) == any(tour[0] == start for tour in tours)
    assert ours is None or [tuple(x) for x in ours.squares.tolist()] in tours


@pytest.mark.parametrize("ties", ["first", "pohl", "roth", "random"])
def test_the_steps_back_are_counted_alike(ties):
    walks = [
        [solve((3, 8), x, ties=ties, seed=1, backtrack=True) for x in ("a1", "a2", "b1", "b3")]
        for solve in (study.warnsdorff, twin.warnsdorff)
    ]
    assert walks[0] == walks[1] and any(walk.backtracks for walk in walks[0])
    with pytest.raises(TimeoutError):
        study.warnsdorff((4, 50), (0, 25), ties=ties, seed=1, backtrack=True, timeout=0.01)


@pytest.mark.parametrize("solve", [study.warnsdorff, twin.warnsdorff])
@pytest.mark.parametrize(
    ("board", "words"),
    [
        (9, "colours"),
        (kf.Board(9, piece="horse"), "colours"),
        (kf.Board(10, blocked=["a1", "c1"]), "colours"),
        (kf.Board(20, piece="camel"), "pieces"),
    ],
)
def test_backtracking_asks_the_proofs_first(solve, board, words):
    with pytest.raises(kf.NoTourError, match=words):
        solve(board, (0, 1), backtrack=True)


def test_backtracking_looks_at_each_square_first():
    with pytest.raises(kf.NoTourError, match="a1"):
        study.warnsdorff(kf.Board(20, blocked=["b3", "c2", "j10", "k11"]), "e5", backtrack=True)
    with pytest.raises(kf.NoTourError, match="colours"):
        study.warnsdorff(kf.Board(10, blocked=["a1", "c1"], wrap="both"), "e5", backtrack=True)


@given(boards(9, PIECES), st.data())
def test_lengths_are_those_of_the_walks(board, data):
    rule, starts = data.draw(rules(board)), free_squares(board)[:9]
    order = rule.pop("order")
    rule["orders"] = order and [order, order[::-1]]
    lengths = study.warnsdorff_lengths(board, starts, **rule)
    assert lengths.dtype == np.int64 and lengths.shape == (2, len(starts))[not order :]
    assert np.array_equal(lengths, twin.warnsdorff_lengths(board, starts, **rule))
    assert np.array_equal(lengths, study.warnsdorff_lengths(board, starts, **rule, workers=3))


@pytest.mark.parametrize("every", sweep([1, 97], [97]))
def test_the_published_census(every):
    """Marateck, arXiv 0803.4321. The quick sample is held to single walks."""
    orders = list(itertools.permutations(KNIGHT))[::every]
    stuck = study.warnsdorff_lengths(8, list(np.ndindex(8, 8)), orders=iter(orders), workers=2) < 64
    assert every > 1 or (stuck.sum(), stuck.any(axis=1).sum()) == (78_832, 32_944)
    assert stuck.any()
    for order, start in np.argwhere(stuck)[:20]:
        assert not twin.warnsdorff(8, divmod(start, 8), order=orders[order]).complete


def test_random_ties_are_fair_and_fresh():
    seconds = Counter(
        tuple(study.warnsdorff(9, "e5", ties="random", seed=k).squares[1]) for k in range(1600)
    )
    assert len(seconds) == 8 and min(seconds.values()) > 150
    assert len(set(study.warnsdorff_lengths(30, ["a1"] * 300, ties="random", seed=1))) > 5
    assert study.warnsdorff(20, "a1", ties="random") != study.warnsdorff(20, "a1", ties="random")


@given(boards(20, PIECES), st.data(), st.sampled_from([0, 0.5, 1, 1, 1.1, 3]), st.integers(0, 4))
def test_a_search_is_its_twins(board, data, weight, kind):
    start, goal = data.draw(squares(board)), data.draw(squares(board))
    noise = np.random.default_rng(start).integers(9, size=board.shape)
    heuristic = ["euclidean", "auto", "zero", noise, np.where(noise, noise / 3, np.inf)][kind]
    found = study.astar(board, start, goal, heuristic=heuristic, weight=weight)
    assert found == twin.astar(board, start, goal, heuristic=heuristic, weight=weight)
    distances = checker.distances(board.blocked, board.piece, start)
    if distances[goal] < 0:
        assert found.squares is found.moves is None
        assert {tuple(x) for x in found.explored} == {tuple(x) for x in np.argwhere(distances >= 0)}
    else:
        checker.check_path(
            found, start, goal, distances[goal] if weight <= 1 and kind < 3 else found.moves
        )
        assert tuple(found.explored[-1]) == goal


def test_a_square_is_opened_again():
    noise = np.random.default_rng(0).integers(9, size=(12, 12))
    explored = study.astar(12, "a1", "l12", heuristic=noise).explored
    assert len(np.unique(explored, axis=0)) < len(explored)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: study.warnsdorff(8, "a1", ties="last"), ValueError, "'pohl'"),
        (lambda: study.warnsdorff(8, "a1", ties=np.ones((8, 7))), ValueError, "shape"),
        (lambda: study.warnsdorff(8, "a1", ties=np.full((8, 8), np.nan)), ValueError, "nan on a8"),
        (lambda: study.warnsdorff(8, "a1", order=KNIGHT[1:]), ValueError, "8 moves"),
        (
            lambda: study.warnsdorff(8, "a1", order=KNIGHT[:4] * 2),
            ValueError,
            r"\(1, -2\) is missing",
        ),
        (lambda: study.warnsdorff(8, "a1", backtrack=1), TypeError, "backtrack"),
        (lambda: study.warnsdorff(None, (0, 0)), ValueError, "edges"),
        (lambda: study.warnsdorff(10**5, "a1"), kf.BoardTooLargeError, "limit"),
        (lambda: study.warnsdorff_lengths(8, ["a1"], orders=KNIGHT), ValueError, "each of orders"),
        (lambda: study.astar(8, "a1", "h8", weight=-1), ValueError, "weight"),
        (lambda: study.astar(8, "a1", "h8", weight=np.nan), ValueError, "weight"),
        (lambda: study.astar(8, "a1", "h8", heuristic=-np.ones((8, 8))), ValueError, "0 or more"),
        (lambda: study.astar(8, "a1", "h8", heuristic=abs), TypeError, "heuristic"),
    ],
)
def test_bad_arguments_are_named(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_no_walks():
    assert study.warnsdorff_lengths(8, []).shape == (0,)
    assert study.warnsdorff_lengths(8, ["a1"], orders=[]).shape == (0, 1)


@pytest.mark.parametrize("suffix", [".txt", ".csv", ".json", ".npy", ".svg", ".png"])
def test_results_are_saved(tmp_path, suffix):
    pytest.importorskip("matplotlib" if suffix == ".png" else "numpy")
    results = study.warnsdorff(7, "a2"), study.warnsdorff(101, "a2"), study.astar(8, "a1", "h8")
    for result in *results, study.astar(3, "a1", "b2"):
        result.save(path := tmp_path / f"result{suffix}")
        assert pickle.loads(pickle.dumps(result)) == result
        if suffix == ".json":
            listed = json.loads(path.read_text("utf-8"))["squares"]
            assert listed == (None if result.squares is None else result.squares.tolist())


def test_a_picture_shows_the_squares_that_were_missed():
    for side in 7, 101:
        walk = study.warnsdorff(side, "a2")
        assert walk.svg().count('fill="#fca5a5"') == side**2 - len(walk) > 0


def test_the_commands(run):
    walk = study.warnsdorff(kf.Board.from_text("#...\n....\n...."), (0, 1), ties="roth")
    printed = run("walk in.txt --ties Roth", "#...\n....\n....", note=f"reached {len(walk)} of 11")
    assert printed == f"{walk}\n" and "*" in printed
    run("walk 7 --start a2 -o w.csv", note="stuck on")
    assert (np.loadtxt("w.csv", delimiter=",") == study.warnsdorff(7, "a2").grid).all()
    run("walk 5 --backtrack --ties random --seed 1 -o w.txt", note="25 of 25")
    assert len(kf.read_tour(Path("w.txt"))) == 25
    assert "no knight's tour" in run("walk 4 --backtrack", status=1)
    traced = run("path 8 a1 h8 --heuristic euclidean --trace --format json", note="explored")
    expected = kf.shortest_path(8, "a1", "h8", heuristic="euclidean", trace=True)
    assert json.loads(traced)["explored"] == expected.explored.tolist()


def replayed(trace):
    squares = []
    for row, col, way in trace.tolist():
        if way == 1:
            squares.append([row, col])
        else:
            assert (squares.pop(), way) == ([row, col], -1)
    return squares


def test_plain_backtracking_in_the_tutorials_order():
    walk = study.backtrack(8, (0, 0), order=known.TUTORIAL_ORDER, trace=100)
    assert (walk.backtracks, walk.grid[0].tolist()) == (8_250_669, [0, 59, 38, 33, 30, 17, 8, 63])
    assert walk.complete and walk.trace.shape == (100, 3)
    with pytest.raises(kf.BoardTooLargeError, match="trace=100_000"):
        study.backtrack(8, (0, 0), order=known.TUTORIAL_ORDER, trace=True)


@pytest.mark.parametrize(
    "board",
    [
        kf.Board((3, 4)),
        pytest.param(kf.Board((4, 5)), marks=pytest.mark.slow),
        kf.Board((3, 4), piece="king", blocked=["b2"]),
        kf.Board((3, 4), wrap="cols"),
        kf.Board((4, 5), piece="horse", blocked=["a1", "e4"]),
    ],
    ids=repr,
)
def test_traces_replay_and_are_the_twins(board):
    for start in free_squares(board)[:4]:
        for name, options in (
            ("backtrack", {}),
            ("warnsdorff", {}),
            ("warnsdorff", {"backtrack": True}),
        ):
            ours, theirs = (
                partial(getattr(x, name), board, start, **options) for x in (study, twin)
            )
            try:
                expected = theirs(trace=True)
            except kf.NoTourError:
                with pytest.raises(kf.NoTourError):
                    ours(trace=True)
                continue
            walk = ours(trace=True)
            assert walk == expected == ours() and np.array_equal(walk.trace, expected.trace)
            assert walk.trace.dtype == np.int32 and replayed(walk.trace) == walk.squares.tolist()
            assert np.count_nonzero(walk.trace[:, 2] < 0) == walk.backtracks
            assert ours().trace is None and pickle.loads(pickle.dumps(walk)).html() == walk.html()
            for most in 0, 1, 7:
                assert np.array_equal(ours(trace=most).trace, walk.trace[:most])


@pytest.mark.parametrize(
    ("trace", "error"), [(-1, ValueError), (1.5, TypeError), (None, TypeError)]
)
def test_a_bad_trace(trace, error):
    with pytest.raises(error, match="trace"):
        study.backtrack(5, "a1", trace=trace)
