"""Making, grading, reading and printing puzzles."""

import pickle
import random
import re
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import knightfast as kf
from knightfast.reference import puzzles as plain

from . import graph_checker, known
from .strategies import sweep

DATA = Path(__file__).parent / "data"
LEVELS = ["easy", "medium", "hard"]
BOARDS = [
    kf.Board(6),
    kf.Board(5, piece="king", blocked=["c3", "a1"]),
    kf.Board((5, 6), piece=(0, 1)),
    kf.Board(5, wrap="both"),
    kf.Board(6, piece=[(0, 3), (2, 2)], wrap="cols"),
    pytest.param(kf.Board(9), marks=pytest.mark.slow),  # whose squares need two words
]
HIDATO = [[0, 5, 3, 2], [0, 0, 0, 0], [7, 0, 0, 0]]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("board", BOARDS, ids=repr)
def test_a_puzzle_is_of_its_level_with_one_solution_and_no_clue_to_spare(board, level):
    puzzle = kf.make_puzzle(board, level=level, seed=1)
    clues, last = puzzle.clues, np.count_nonzero(~board.blocked) - 1
    assert puzzle.level == plain.level(puzzle) == level and puzzle.board == board
    assert puzzle.unique and kf.count_tours(board, clues=clues) == 1
    graph_checker.check_tour(puzzle.solution)
    assert (puzzle.solution.grid == clues)[clues >= 0].all() and {0, last} <= set(clues.flat)
    for number in set(clues.flat) - {-1, 0, last}:
        assert not plain.finishes(kf.Puzzle(board, np.where(clues == number, -1, clues)), level)


@pytest.mark.parametrize("part", sweep(range(8), quick=[0]))
def test_anyones_puzzle_is_graded_as_the_reference_grades_it(part):
    levels = set()
    for seed in range(120 * part, 120 * part + 120):
        draw = random.Random(seed)
        board = draw.choice([*BOARDS[:-1], kf.Board((5, 14), piece="king")][: 5 + (seed % 9 == 0)])
        tour, share = list(kf.tour(board, seed=seed)), draw.uniform(0.25, 0.6)
        if draw.random() < 0.25:  # so that it has no solution, or another
            one, other = draw.sample(range(len(tour)), 2)
            tour[one], tour[other] = tour[other], tour[one]
        clues = {x: number for number, x in enumerate(tour) if draw.random() < share}
        puzzle, count = kf.Puzzle(board, clues), kf.count_tours(board, clues=clues, limit=2)
        assert puzzle.level == plain.level(puzzle)
        assert puzzle.unique == (count == 1) and (count == 1 or puzzle.level is None)
        assert kf.has_tour(board, clues=clues) == bool(count)
        levels.add(puzzle.level)
    assert levels == {*LEVELS, None}


def test_known_puzzles():
    for case in known.PUZZLES[::3]:
        puzzle = kf.Puzzle(np.shape(case["clues"]), case["clues"])
        if case["count"] is not None:
            assert puzzle.unique == (case["count"] == 1)
        if case["tour"]:
            graph_checker.check_tour(puzzle.solution)
        else:
            with pytest.raises(kf.NoTourError):
                _ = puzzle.solution


def test_a_full_grid_that_is_no_tour_has_no_level():
    assert kf.Puzzle(kf.Board((1, 3), piece="king"), [[0, 2, 1]]).level is None
    assert kf.Puzzle(1, {}).level == "medium" and kf.make_puzzle(1, level="easy").level == "easy"


def test_few_clues_on_a_large_board():
    puzzle = kf.Puzzle(120, {(0, 0): 0, (50, 50): 7000})
    assert puzzle.solution[7000] == (50, 50) and not puzzle.unique
    with pytest.raises(kf.BoardTooLargeError):
        _ = puzzle.level


def test_seeds():
    assert kf.make_puzzle(8, seed=5) == kf.make_puzzle(8, seed=5) != kf.make_puzzle(8, seed=6)
    assert kf.make_puzzle(8) != kf.make_puzzle(8)


@pytest.mark.parametrize(
    ("board", "options", "error"),
    [
        (4, {}, kf.NoTourError),
        (kf.Board((1, 9), piece="king"), {"level": "medium"}, ValueError),
        (kf.Board(2, piece="king"), {"level": "hard"}, ValueError),
        (10**9, {}, kf.BoardTooLargeError),
        (None, {}, ValueError),
        (8, {"level": "expert"}, ValueError),
        (50, {"level": "hard", "timeout": 0.05}, TimeoutError),
    ],
)
def test_what_cannot_be_made(board, options, error):
    with pytest.raises(error):
        kf.make_puzzle(board, seed=0, **options)


def test_a_puzzle_is_a_value():
    grid = np.array(HIDATO) - 1
    puzzle = kf.Puzzle(kf.Board((3, 4), piece="king", blocked=["d1"]), grid)
    grid[0, 1] = 0
    assert puzzle.clues.dtype == np.int32 and puzzle.clues[0, 1] == 4
    with pytest.raises(ValueError, match="WRITEABLE"):
        puzzle.clues.flags.writeable = True
    copy = pickle.loads(pickle.dumps(puzzle))
    assert copy == puzzle != kf.Puzzle(puzzle.board, grid) and hash(copy) == hash(puzzle)


def test_stored_puzzles():
    board = kf.Board((3, 4), piece=[(0, 1), (1, 2)], blocked=["d1"], wrap="cols")
    puzzle = kf.Puzzle(board, np.array(HIDATO) - 1)
    assert pickle.loads((DATA / "puzzle-1.pickle").read_bytes()) == puzzle
    assert kf.read_puzzle(DATA / "puzzle-1.txt") == kf.read_puzzle(DATA / "puzzle-1.csv") == puzzle


@given(st.integers(1, 5), st.integers(1, 5), st.randoms(use_true_random=True))
def test_what_is_saved_is_read_back(tmp_path, rows, cols, draw):
    squares = list(product(range(rows), range(cols)))
    free = [x for x in squares if draw.random() < draw.choice([0.4, 1, 1])] or squares
    piece = draw.choice(["knight", "king", (0, 1), [(0, 3), (2, 12)]])
    wrap = draw.choice([None, "rows", "both"])
    board = kf.Board((rows, cols), blocked=set(squares) - set(free), piece=piece, wrap=wrap)
    free, share = draw.choice([free, sorted(free, key=lambda x: x[::-1])]), draw.random() * 1.5
    puzzle = kf.Puzzle(board, {x: k for k, x in enumerate(free) if draw.random() < share})
    for path in tmp_path / "p.txt", tmp_path / "p.csv":
        puzzle.save(path)
        assert kf.read_puzzle(path) == puzzle
    assert (tmp_path / "p.txt").read_text("utf-8") == f"{puzzle}\n"


@pytest.mark.parametrize(
    "text",
    [
        ". 5 3 2\n. . . .\n7 . . #\n",
        "_ 5 3 2\n_ _ _ _\n7 _ _ #\n",
        "__ 05 03 02\n__ __ __ __\n07 __ __ ##\n",
        "\ufeffHidato no. 12\r\n\r\n0;5;3;2\r\n0;0;0;0\r\n7;0;0;X\r\n",
        "3 4\n0 5 3 2\n0 0 0 0\n7 0 0 *\n",
        "[[0, 5, 3, 2], [0, 0, 0, 0], [7, 0, 0, '#']]",
        "  a b c d\n3 . 5 3 2\n2 . . . .\n1 7 . . #\n",
        "1 2 3 4\n. 5 3 2\n. . . .\n7 . . #\n",
        "+---+\n| . | 5 | 3 | 2 |\n| . | . | . | . |\n| 7 | . | . | # |\n+---+\n",
        "x 5 3 2\nx x x x\n7 x x #\n",
        '"KNIGHTFAST PUZZLE - SIZE: 3X4 - PIECE: ZEBRA - WRAP: NONE",,,\n,5,3,2\n,,,\n7,,,#\n',
    ],
)
def test_a_puzzle_as_it_is_printed(text, tmp_path):
    (path := tmp_path / "p.txt").write_bytes(text.encode())
    board = kf.Board((3, 4), piece="king", blocked=["d1"])
    assert kf.read_puzzle(path, piece="king") == kf.Puzzle(board, np.array(HIDATO) - 1)


@pytest.mark.parametrize(
    ("text", "clues"),
    [
        ("1,,\n,,\n,,9\n", {"a3": 0, "c1": 8}),
        (",,\n1,,\n,,9\n", {"a2": 0, "c1": 8}),
        ("1 2 3\n. . .\n. . 9\n", {"a3": 0, "b3": 1, "c3": 2, "c1": 8}),
        ("1 _ 0\n. . .\n. . 9\n", {"a3": 0, "c1": 8}),
    ],
)
def test_the_last_number_settles_what_is_a_square(text, clues, tmp_path):
    (path := tmp_path / "p.txt").write_text(text, "utf-8")
    assert kf.read_puzzle(path) == kf.Puzzle(3, clues)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (". 4 .\n0 7 0\n1 0 0\n", "both '.' and 0"),
        ("__ 4 ..\n__ 7 __\n1 __ __\n", "both '.' and a dash"),
        ("0 4 -1\n0 7 0\n1 0 0\n", "both 0 and -1"),
        ("1 4 7\n6 -1 2\n3 8 5\n", "-1 may be a hole"),
        ("1 2 3\n. . .\n. 7 .\n", "may be clues, or an axis"),
        ("1,,\n,,\n,5,\n", "empty cells"),
        (",,\n1,,3\n,5,\n", "empty cells"),
        ("about 9,,,\n1,,,3\n,5,7,\n", "empty cells"),
        ("001 ___ ___\n___ ___ ___\n___ 005 ___\n", "line 2: it may be a row"),
        ("1 . .\n. 1 .\n", "the clue 1 on b1 (2, 2) is repeated"),
        ("1 . .\n. 7 .\n", "from 1 to 6"),
        ("1 . .\n. 2.5 .\n", "whole number"),
        ("1 . .\n. .\n. . 9\n", "line 2"),
        ("knightfast puzzle - piece: king\n1 .\n", "the title must be like"),
        (2 * "knightfast puzzle - size: 1x2 - piece: king - wrap: none\n1 .\n", "more than one"),
        ("knightfast puzzle - size: 2x2 - piece: king - wrap: none\n1 .\n", "its grid is 1x2"),
    ],
)
def test_what_has_two_readings_or_none_is_refused(run, text, words):
    assert words in run("solve in.txt", text, status=2)


def test_solve(run):
    text = "1 . .\n. # .\n. 2 .\n"
    assert run("solve in.txt --format csv", text, note="easy") == "1,6,3\n4,-1,8\n7,2,5\n"
    assert "*" in run("solve in.txt", text.replace("2", "."), note="several solutions")
    assert "add --piece" in run("solve in.txt", text.replace("2", "3"), status=1)
    assert "would replace" in run("solve in.txt -o in.txt", text, status=2)


@pytest.mark.slow
def test_the_command_makes_different_puzzles_that_solve_reads(run):
    assert run("puzzle 6 --seed 3") == f"{kf.make_puzzle(6, seed=3)}\n"
    run("puzzle 3x4 --piece king --level easy --count 12 -o p.csv", note="p-01.csv to p-12.csv")
    paths = sorted(Path().iterdir())
    assert len({kf.read_puzzle(path) for path in paths}) == len(paths) == 12
    assert run(f"solve {paths[-1]}", note="its level is easy").count("\n") == 3
    assert "so many different" in run(
        "puzzle 1x4 --piece king --level easy --count 3 -o q.txt", status=2
    )
    assert "suffix" in run("puzzle 6 -o p.json", status=2)


def test_the_picture_has_the_clues_and_no_colour():
    puzzle = kf.make_puzzle(BOARDS[1], seed=1)
    marks = list(ElementTree.fromstring(puzzle.svg()).iter())
    numbers = sorted(int(x.text) for x in marks if x.tag.endswith("text") and x.text.isdigit())
    assert numbers == sorted(puzzle.clues[puzzle.clues >= 0] + 1)
    assert sum(x.tag.endswith("circle") for x in marks) == 2
    assert {x.get(y) for x in marks for y in ("fill", "stroke")} == {None, "none", "black", "white"}


@pytest.mark.slow
def test_a_booklet_and_other_pictures(run):
    image = pytest.importorskip("matplotlib.image")
    run("puzzle 8 --count 7 -o booklet.pdf")
    assert len(re.findall(rb"/Type /Page\b", Path("booklet.pdf").read_bytes())) == 2 + 1
    kf.make_puzzle(6, seed=1).save("p.png")
    pixels = image.imread("p.png")[..., :3]
    assert (pixels == pixels[..., :1]).all() and 0.8 < pixels.mean() < 0.99
