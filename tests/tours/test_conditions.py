"""Prefixes, clues, given moves and symmetry, alone and together."""

import random
from functools import cache
from itertools import islice, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import knightfast as kf
from knightfast.tours.padded import PaddedQuestion

from .. import checker, known
from ..checker import check_conditions
from ..strategies import free_squares, hard_board, some_moves, sweep, tour_or_none
from .by_name import COUNTS, UNDECIDED, check_engines, count_by, tour_by

SMALL = [
    kf.Board((3, 4)),
    kf.Board((3, 7)),
    kf.Board((4, 5)),
    kf.Board(3, blocked=[(1, 1)]),
    kf.Board(5, blocked=[(2, 2)]),
    kf.Board(5, blocked=[(0, 0), (0, 4), (4, 0), (4, 4), (2, 2)]),
    kf.Board(4, blocked=[(0, 0), (0, 3), (3, 0), (3, 3)]),
    kf.Board(4, piece=(0, 1)),
    kf.Board((3, 4), piece=(0, 1)),
    kf.Board((3, 5), piece=(0, 1)),
    kf.Board((4, 5), piece=(0, 1)),
    kf.Board((2, 3), piece=(0, 1)),
    kf.Board(2, piece=(0, 1)),
    kf.Board((1, 2), piece=(0, 1)),
    kf.Board((1, 3), piece=(0, 1)),
    kf.Board(1),
    kf.Board.from_mask(np.indices((6, 6)).sum(axis=0) % 2, piece="camel"),
    kf.Board.from_mask(np.indices((5, 5)).sum(axis=0) % 2 == 0, piece=(1, 1)),
]


@cache
def listed(board, closed):
    """With a closed tour from every start, in both directions."""
    starts = free_squares(board)
    return [list(t) for start in starts for t in kf.all_tours(board, start=start, closed=closed)]


def symmetries(board):
    turned = {"half-turn": np.rot90(board.blocked, 2), "quarter-turn": np.rot90(board.blocked)}
    return [name for name, image in turned.items() if np.array_equal(image, board.blocked)]


def random_question(board, tours, closed, rng):
    """Most conditions come from one tour, so that they can often be met."""
    squares = free_squares(board)
    moves = [(x, y) for x in squares for y in checker.successors(board.blocked, board.piece, x)]
    question = {"closed": closed}
    if closed and symmetries(board) and rng.random() < 0.5:
        question["symmetry"] = rng.choice(symmetries(board))
        some = rng.sample(tours, min(len(tours), 200))
        tours = [t for t in some if checker.meets(t, board.shape, board.piece, **question)] or tours
    model = rng.choice(tours or [squares])

    def source():
        return model if rng.random() < 0.85 else rng.choice(tours or [squares])

    if rng.random() < 0.25:
        question["start"] = source()[0]
    if rng.random() < 0.25 and (end := source()[-1]) != question.get("start"):
        question["end"] = end
    if rng.random() < 0.4 and tours:
        length = rng.choice([1, 2, 3, len(squares) - 1, len(squares), rng.randrange(len(squares))])
        question["prefix"] = source()[:length]
    if rng.random() < 0.4:
        first = rng.randrange(len(squares))
        run = [(first + k) % len(squares) for k in range(rng.randint(1, 3))]
        numbers = rng.choice([run, rng.choices(range(len(squares)), k=rng.randint(1, 4))])
        question["clues"] = {source()[number]: number for number in set(numbers)}
    made = list(pairwise(source() + model[:1]))
    made = [move for move in made if move in moves]
    if rng.random() < 0.4 and made:
        question["require"] = rng.choices(rng.choice([made, made, moves]), k=rng.randint(1, 5))
    if rng.random() < 0.4 and moves:
        question["forbid"] = rng.choices(moves, k=rng.randint(1, 3))
    return question


def agrees_with_filtering(board, seed):
    rng = random.Random(seed)
    closed = rng.random() < 0.6
    tours = listed(board, closed)
    question = random_question(board, tours, closed, rng)
    expected = [t for t in tours if checker.meets(t, board.shape, board.piece, **question)]
    if closed and not any(map(question.get, ["start", "end", "prefix", "clues"])):
        expected = [t for t in expected if t[0] == min(t) and t[1] < t[-1]]
    assert [list(t) for t in islice(kf.all_tours(board, **question), 300)] == expected[:300]
    assert kf.count_tours(board, **question) == len(expected)
    limit = rng.choice([0, 1, 2, 3, 50])
    assert kf.count_tours(board, limit=limit, **question) == min(len(expected), limit)
    assert kf.has_tour(board, **question) == bool(expected)
    if found := tour_or_none(board, seed=rng.choice([None, seed]), **question):
        check_conditions(found, **question)
    assert bool(found) == bool(expected)
    assert check_engines(board, bool(expected), seed=rng.choice([None, seed]), **question)
    assert {count_by(name, board, **question) for name in COUNTS} <= {len(expected), UNDECIDED}


@given(st.sampled_from(SMALL), st.integers(0, 2**32))
@pytest.mark.slow
def test_combinations_agree_with_filtering(board, seed):
    for more in range(4):
        agrees_with_filtering(board, seed + more)


@pytest.mark.parametrize("name", sweep(["exact", "sat", "loops", "sectors"], ["exact", "loops"]))
def test_known_moves_and_symmetries(name):
    pytest.importorskip("pysat" if name == "sat" else "numpy")
    decided = 0
    for answer in known.GIVEN_MOVES + known.SYMMETRIC:
        keys = answer.keys() & {"closed", "require", "forbid", "symmetry"}
        question = {"closed": True} | {key: answer[key] for key in keys}
        budget = 2**62 if name in ("exact", "sat") else 10**7
        decided += len(
            check_engines(answer["shape"], answer["tour"], [name], None, budget, **question)
        )
        assert kf.has_tour(answer["shape"], **question) == answer["tour"]
    assert decided >= {"exact": 123, "sat": 60, "loops": 80, "sectors": 20}[name]


def as_mapping(grid):
    return {square: int(grid[square]) for square in map(tuple, np.argwhere(grid >= 0).tolist())}


@pytest.mark.parametrize("part", sweep(range(6), [1]))
def test_puzzles(part):
    for answer in known.PUZZLES[part::6]:
        grid = np.array(answer["clues"])
        if found := tour_or_none(grid.shape, clues=grid):
            check_conditions(found, clues=as_mapping(grid))
        assert bool(found) == answer["tour"]
        if answer["count"] is not None:
            assert kf.count_tours(grid.shape, clues=grid) == answer["count"]
            assert kf.count_tours(grid.shape, clues=grid, limit=2) == min(answer["count"], 2)


@pytest.mark.parametrize("index", sweep([2, 3, 5, 8], quick=[2, 5]))
@pytest.mark.slow
def test_boards_that_need_the_solver(index):
    pytest.importorskip("pysat")
    answer = known.HARD[index]
    assert kf.has_tour(hard_board(answer), closed=answer["closed"], timeout=None) == answer["tour"]


def test_symmetric_counts():
    """From the classes in G. P. Jelliss's Knight's Tour Notes."""
    counts = [kf.count_tours(6, closed=True, symmetry=x) for x in ("half-turn", "quarter-turn")]
    assert counts == [78, 10]


@pytest.mark.parametrize("seed", sweep(range(12), quick=[0, 1]))
@pytest.mark.parametrize("piece", ["knight", "zebra"])
@pytest.mark.slow
def test_large_boards_need_no_complete_search(piece, seed):
    board = kf.Board((60, 70), blocked=[(20, 20), (31, 50)], piece=piece)
    model, other = (kf.tour(board, closed=True, seed=seed + more) for more in (0, 100))
    squares = list(model)
    required = some_moves(model, 30, seed).tolist()
    made = checker.moves_made(squares, True)
    forbidden = [x for x in some_moves(other, 300).tolist() if frozenset(map(tuple, x)) not in made]
    for question in (
        {"prefix": squares[:200]},
        {"require": required, "forbid": forbidden},
        {"prefix": squares[:5], "end": squares[-1], "require": required, "forbid": forbidden},
        {"clues": {square: 1000 + k for k, square in enumerate(squares[:9])}},
    ):
        for closed in False, True:
            found = kf.tour(board, closed=closed, seed=seed or None, **question)
            check_conditions(found, closed=closed, **question)
            assert found.engine in ("repair", "loops", "trading")


@pytest.mark.parametrize("rows", sweep([3, *range(5, 16), 40, 41], quick=[3, 7, 8]))
def test_half_turns_of_long_rectangles_need_no_solver(rows):
    for cols in (*range(70, 78, 1 + rows % 2), 998, 1000):
        for shape in (rows, cols), (cols, rows):
            question = {"closed": True, "symmetry": "half-turn"}
            found = kf.tour(shape, **question)
            checker.check_tour(found, closed=True)
            assert found.engine == "sectors"
            if cols < 100:
                check_conditions(found, **question)


@pytest.mark.parametrize("seed", sweep(range(10), quick=[0, 1]))
@pytest.mark.parametrize("symmetry", ["half-turn", "quarter-turn"])
def test_symmetry_with_holes_and_other_conditions(symmetry, seed):
    mask = np.zeros((50, 50), bool)
    mask[tuple(np.random.default_rng(seed).choice(range(4, 24), (2, 6), replace=False))] = True
    board = kf.Board.from_mask(np.any([np.rot90(mask, k) for k in range(4)], axis=0))
    question = {"closed": True, "symmetry": symmetry}
    model = kf.tour(board, seed=seed, start=(7, 30), **question)
    question |= {"prefix": list(model)[:8], "require": some_moves(model, 5).tolist()}
    check_conditions(tour_by("sectors", board, **question), **question)


@pytest.mark.parametrize("side", range(6, 40, 2))
def test_a_quarter_turn_needs_a_side_of_4k_plus_2(side):
    found = tour_or_none(side, closed=True, symmetry="quarter-turn")
    assert bool(found) == (side % 4 == 2)
    if found:
        check_conditions(found, closed=True, symmetry="quarter-turn")


def test_the_sweep_honours_given_moves():
    move = [("c3", "d5")]
    for question in {"closed": True}, {}, {"start": "a1"}, {"prefix": ["a1", "b3"], "closed": True}:
        made, not_made = (kf.count_tours(6, **question, **{x: move}) for x in ("require", "forbid"))
        assert 0 < made == kf.count_tours(6, **question) - not_made
    assert made == kf.count_tours(6, **question, require=move, limit=10**6)


@pytest.mark.parametrize("board", [8, (3, 400), 60, kf.Board(20, piece="zebra")])
def test_a_limit_ends_a_count_that_never_would(board):
    assert [kf.count_tours(board, limit=limit) for limit in (0, 1, 2, 999)] == [0, 1, 2, 999]


def test_a_limit_above_the_count_changes_nothing():
    assert kf.count_tours(6, closed=True, limit=10**5) == 9862
    assert kf.count_tours((3, 40), limit=10**30) == kf.count_tours((3, 40))


def test_warnsdorff_takes_a_prefix_and_nothing_else():
    for closed in False, True:
        question = {"prefix": [(7, 0), (5, 1), (3, 2)], "closed": closed}
        check_conditions(kf.tour(8, method="warnsdorff", **question), **question)
    move = [("a1", "b3")]
    for more in (
        {"clues": {"a1": 0}},
        {"require": move},
        {"forbid": move},
        {"symmetry": "half-turn"},
    ):
        for method in "warnsdorff", "construct":
            with pytest.raises(ValueError, match=f"method='{method}' takes no condition"):
                kf.tour(8, closed=True, method=method, **more)


def test_the_forms_of_a_condition_are_alike():
    model = kf.tour(8, seed=3)
    grid = np.where(model.grid % 3 == 1, model.grid, -1)
    forms = grid, grid.tolist(), as_mapping(grid), np.ma.masked_less(grid, 0), grid.astype("i1")
    assert len({kf.tour(8, clues=clues) for clues in forms}) == 1
    forms = model[:9], model.names()[:9], iter(list(model)[:9])
    assert len({kf.tour(8, prefix=prefix) for prefix in forms}) == 1
    assert kf.tour(8, require=[{"d4", "e6"}]) == kf.tour(8, require=[((2, 4), "d4")])
    assert kf.tour(8, prefix=model) == model == kf.tour(8, clues=model.grid)


@pytest.mark.parametrize(
    ("question", "error", "words"),
    [
        ({"prefix": ["a1", "b3", "a1"]}, kf.InvalidTourError, "step 2: a1 .* is repeated"),
        ({"prefix": ["a1", "b2"]}, kf.InvalidTourError, "step 1 is illegal"),
        ({"prefix": ["b3", "d4"]}, kf.InvalidTourError, "step 1: prefix 'd4' is blocked"),
        ({"prefix": "a1"}, TypeError, "collection of squares"),
        ({"prefix": (0, 0)}, TypeError, "collection of squares"),
        ({"prefix": {"a1", "b3"}}, TypeError, "in order"),
        ({"clues": {"a1": 3, "b2": 3}}, ValueError, "3 on b2 .* is repeated"),
        ({"clues": {"a1": 3, (7, 0): 5}}, ValueError, "second"),
        ({"clues": {"a1": 62}}, ValueError, "from 0 to 61"),
        ({"clues": {"a1": -1}}, ValueError, "out of range"),
        ({"clues": {"a1": 1.0}}, TypeError, "integer"),
        ({"clues": {"d4": 1}}, ValueError, "blocked"),
        ({"clues": np.full((8, 7), -1)}, ValueError, "shape"),
        ({"clues": np.full((8, 8), -1.0)}, TypeError, "integers"),
        ({"require": [("a1", "a2")]}, ValueError, r"require\[0\]: a1 .* not a knight's move"),
        ({"forbid": ("a1", "b3")}, ValueError, "pair of squares"),
        ({"forbid": [("b3", "d4")]}, ValueError, "blocked"),
        ({"symmetry": "half-turn"}, ValueError, "needs closed=True"),
        ({"symmetry": "half-turn", "closed": True}, ValueError, "onto itself"),
        ({"symmetry": "mirror", "closed": True}, ValueError, "'half-turn' or 'quarter-turn'"),
    ],
)
def test_malformed_conditions(question, error, words):
    for function in kf.tour, kf.has_tour, kf.all_tours, kf.count_tours:
        with pytest.raises(error, match=words):
            function(kf.Board(8, blocked=["d4", "d5"]), **question)


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ({"start": "a1", "prefix": ["b3"]}, "cannot both have the number 0"),
        ({"end": "b3", "prefix": ["a1", "b3"]}, "b3 .* cannot have two numbers"),
        ({"clues": {"a1": 10, "h8": 12}}, "no walk of 2 moves"),
        ({"clues": {"a1": 10, "a2": 40}}, "no walk of 30 moves"),
        ({"require": [("a1", "b3")], "forbid": [("b3", "a1")]}, "must be made, and must not"),
        ({"require": [("d4", x) for x in ("b3", "b5", "c2")]}, "d4 .* more moves"),
        ({"prefix": ["b3", "d4", "c2", "e1"]}, "after the prefix, square a1"),
        ({"forbid": [("a1", "b3")], "closed": True}, "a1 .* has one move"),
        ({"symmetry": "quarter-turn", "closed": True}, "swaps the colours"),
    ],
)
def test_a_proof_gives_its_reason(question, words):
    with pytest.raises(kf.NoTourError, match=f"8x8 board.* that meets the conditions: .*{words}"):
        kf.tour(8, **question)


def test_one_clue_needs_no_options():
    assert not kf.has_tour(101, clues={(5, 6): 8}) and not kf.has_tour((4, 200), clues={(1, 0): 2})
    question = {"closed": True, "clues": {(5, 5): 8}}
    assert kf.count_tours(48, limit=3, **question) == 3
    assert kf.count_tours(6, **question) == 2 * 9862


def test_far_clues_on_a_large_board_are_solved_but_too_many_to_count():
    clues = {(0, 0): 5, (9, 9): 2005}
    assert kf.tour(60, clues=clues).index((9, 9)) == 2005
    with pytest.raises(kf.BoardTooLargeError, match="2,000,000 ways"):
        kf.count_tours(60, clues=clues, limit=2)


def test_a_tour_that_breaks_a_condition_is_never_returned(monkeypatch):
    monkeypatch.setattr(PaddedQuestion, "_impose", lambda *_: None)
    with pytest.raises(RuntimeError, match="does not meet"):
        kf.tour(8, forbid=[("a1", "b3")], closed=True)


def test_a_boards_moves():
    for piece in "knight", "horse", "camel":
        board = kf.Board(6, blocked=["c3", "d4", "b1"], piece=piece)
        for square in free_squares(board):
            assert board.moves(square) == checker.successors(board.blocked, piece, square)
    assert kf.Board(None).moves((0, 0)) == sorted(checker.moves_of("knight"))


def test_a_condition_on_the_closing_move():
    ends = {"start": "a1", "end": "b3", "closed": True}
    assert kf.count_tours(6, **ends, require=[("a1", "b3")]) == 9862
    assert not kf.has_tour(6, **ends, forbid=[("a1", "b3")])
