"""Files as people write them: each is read right, called wrong, or refused with its line."""

import json
import os
import random
import re
import subprocess
import sys
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import knightfast as kf
from knightfast import cli
from knightfast.formats import documents
from knightfast.tours import checking

from . import decorated, known
from .strategies import sweep

GRID = [[1, 4, 7, 10], [12, 9, 2, 5], [3, 6, 11, 8]]
PLAIN = "1 4 7 10\n12 9 2 5\n3 6 11 8\n"
NAMES = "a3 c2 a1 b3 d2 b1 c3 d1 b2 d3 c1 a2".split()  # noqa: SIM905
PAIRS = np.argsort(GRID, axis=None)[:, None] // (4, 1) % (3, 4)
RING = "1 4 7\n6 . 2\n3 8 5\n"
MASK = [".#..", "....", "..#."]


def each(form, items, between="\n"):
    return between.join(form.format(*np.ravel(item), n=n) for n, item in enumerate(items, 1))


@pytest.fixture
def saved(tmp_path):
    def save(text, name="in.txt"):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return save


def picture(board):
    return ["".join(".#"[cell] for cell in row) for row in board.blocked.tolist()]


@pytest.mark.parametrize("layout", known.LAYOUTS, ids=lambda layout: layout["what"])
def test_known_layouts(layout, saved, capsys):
    path, expected = saved(layout["text"]), layout["expect"]
    line = {"verify": ["--holes"], "map": ["a1"], "moves": ["--bare"]}[layout["command"]]
    status = cli.main([layout["command"], str(path), *line])
    out, err = capsys.readouterr()
    if expected == "refused" or (status == 2 and layout.get("may_refuse")):
        assert status == 2 and re.search(r"line \d", err)
    elif expected == "wrong":
        assert status == 1
    elif layout["command"] == "verify":
        assert status == 0 and out.startswith(expected) and ("1 hole" in out) == ("3x3" in out)
    elif layout["command"] == "map":
        assert status == 0 and picture(kf.read_board(path)) == expected
    else:
        assert (status, list(map(int, out.split()))) == (0, expected)


@pytest.mark.parametrize(
    "text",
    [
        "Knight's tour\n=====\nBoard: 3 x 4\nStart: (0, 0)\n\n" + PLAIN + "\n0.0021\nDone.",
        "3 x 4\n" + PLAIN + "Found 1 of 16 tours in 2.5 s\n```",
        "```\n" + PLAIN + "```\n123456",
        "3x4\n" + PLAIN.replace(" ", "\t\t"),
        "Tour,,,\n,,,\n" + PLAIN.replace(" ", ",") + ",,,\nEnd,,,",
        "sep=;\n;1;4;7;10;;\n;12;9;2;5\n;3;6;11;8;",
        '"1,0","4,0","7,0","10,0"\n"12,0","9,0","2,0","5,0"\n"3,0","6,0","11,0","8,0"',
        each("{},0\t{},0\t{},0\t{},0", GRID),
        each("[{:2}][{:2}][{:2}][{:2}]", GRID),
        each("Row {n}: {} {} {} {}", GRID),
        each("row {n}: [{}, {}, {}, {}]", GRID),
        each("{:02}|{:02}|{:02}|{:02}", GRID, "\n--+--+--+--\n"),
        "int board[3][4] =\n{\n" + each("  {{{}, {}, {}, {}}},", GRID) + "\n};",
        "board = " + str(GRID),
        each("{},{},{},{};", GRID),
        "[" + PLAIN.strip() + "]",
        "[[ 1  4  7\n  10]\n [12  9  2\n   5]\n [ 3  6 11\n   8]]",
        str(np.array(GRID, float)),
        json.dumps(GRID, indent=2),
        json.dumps({"tour": GRID}),
        "    0  1   2   3\n0   1  4   7  10\n1  12  9   2   5\n2   3  6  11   8"
        "\n\n[3 rows x 4 columns]",
        "\t0\t1\t2\t3\n0\t1\t4\t7\t10\n1\t12\t9\t2\t5\n2\t3\t6\t11\t8",
        "V1,V2,V3,V4\n" + PLAIN.replace(" ", ","),
        "  1 2 3 4\nA 1 4 7 10 A\nB 12 9 2 5 B\nC 3 6 11 8 C\n  1 2 3 4",
        "r/c 1 2 3 4\n" + each("{n} {} {} {} {} {n}", GRID),
        "|   | 0 | 1 | 2 | 3 |\n|--:|--:|--:|--:|--:|\n"
        + each("| {n} | {} | {} | {} | {} |", GRID),
        "a|b|c|d\n-|-|-|-\n" + PLAIN.replace(" ", "|"),
        "╔══╦══╦══╦══╗\n" + each("║{:2}║{:2}║{:2}║{:2}║", GRID, "\n╠══╬══╬══╬══╣\n"),
        "Tour from a3 to a2 on 3x4\n" + " ".join(NAMES) + "\nTook 1e-05 s",
        "Path 1: " + "-".join(NAMES),
        "a3 " + each("N{}", NAMES[1:], ", ").upper(),
        each("Move {n}: knight to {}", NAMES),
        each("{}{}", pairwise(NAMES), " "),
        each("{n}. N{}-{}", pairwise(NAMES)),
        each("{n}. {} {}", zip(NAMES[::2], NAMES[1::2], strict=True), " "),
        '"","x"\n' + each('"{n}","{}"', NAMES),
        repr(np.array(NAMES)),
        json.dumps(NAMES, indent=1),
        json.dumps(PAIRS.tolist(), indent=2),
        repr(PAIRS.astype(np.int32)),
        "Size (3, 4), from (0, 0)\n" + str(list(map(tuple, PAIRS.tolist()))),
        each("Step {n}: ({}, {})", PAIRS + 1),
        each("{n}. ({},{})", PAIRS, " "),
        each("{}, {}", PAIRS, " → "),
        each("{},{}", PAIRS, " "),
        each("{} {}", PAIRS),
        each("{:.18e} {:.18e}", PAIRS),
        each("{n}. {} {}", PAIRS),
        "3 4\n" + each("{} {}", PAIRS + 1),
        "12\n" + each("{};{}", PAIRS),
        "col,row\n" + each("{1},{0}", PAIRS),
        "(0, 0)\n--- 0.0123 seconds ---\n" + PLAIN,
        f"Out[3]: {GRID}",
        each("- [{}, {}, {}, {}]", GRID),
        str([list(row) for row in np.array(GRID)]),
        json.dumps({"n": 3, "board": GRID}),
        "Path from a3: " + " ".join(NAMES),
        each("{} -> {} -> {}", zip(NAMES[:-2:2], NAMES[1::2], NAMES[2::2], strict=False))
        + " -> a2",
        "Start: (0, 0)\n" + each("Move {n}: ({}, {})", PAIRS[1:]),
        each("Step {n}: row {}, col {}", PAIRS),
        json.dumps([{"col": col, "row": row} for row, col in PAIRS.tolist()]),
        "0,1\n" + each("{},{}", PAIRS),
        ",0,1\n" + each("{n},{},{}", PAIRS),
        '"","V1","V2"\n' + each('"{n}",{},{}', PAIRS + 1),
        "     [,1] [,2]\n" + each("[{n},]  {}  {}", PAIRS + 1),
        "move,row,col\n" + each("{n},{},{}", PAIRS),
    ],
)
def test_more_layouts_of_a_tour(text, saved):
    for variant in text, "\ufeff" + text.replace("\n", " \r\n\r\n"):
        assert kf.read_tour(saved(variant)).grid.tolist() == (np.array(GRID) - 1).tolist()
        assert len(kf.read_tour(saved(variant), board=(3, 4))) == 12


@pytest.mark.parametrize(
    "text",
    [
        *(RING.replace(".", mark) for mark in ("-", "XX", "_", "NA", "nan", "None", "##", "−1")),
        "From (1, 1)\nTook 2 ms\n" + RING,
        "1\t4\t7\n6\t\t2\n3\t8\t5",
        "| 1 | 4 | 7 |\n| 6 |   | 2 |\n| 3 | 8 | 5 |",
        "1,4,7,\n6,,2,\n3,8,5\n,,,\n",
        "[[0, 3, 6], [5, null, 1], [2, 7, 4]]",
        "[[0 3 6]\n [5 -- 1]\n [2 7 4]]",
    ],
)
def test_marks_for_a_hole(text, saved):
    assert kf.read_tour(saved(text)).grid.tolist() == [[0, 3, 6], [5, -1, 1], [2, 7, 4]]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("o o 9\n" + RING, 1),
        ("hole hole 9\n" + RING, 1),
        ("foo . 9\n" + RING, 1),
        (each("{},{}", PAIRS).replace("1,3", "1,NaN"), 5),
        (each("Move {n}: {}", NAMES) + "\nMove 13: c1 (backtrack)", 13),
        (" ".join(NAMES) + "\na3 (closed)", 2),
        (PLAIN + str(PAIRS.tolist()), 1),
        ("Tour:" + PLAIN, 1),
        (PLAIN.strip() + "Time 3 ms", 3),
        (PLAIN + "\n" + PLAIN, 1),
        (str(PAIRS.T), 1),
        (each("{n},{}", PAIRS @ (4, 1)), 1),
        ("foo 9 10\n" + RING, 1),
        (RING + "9 10\n", 4),
        (RING + "9 10 1O\n", 4),
        ("Tour: " + RING, 1),
        ("4 4\n" + PLAIN, 1),
        (PLAIN + "Another\n" + PLAIN, 4),
        ("1,4,7\n,,\n6,,2\n3,8,5", 2),
        (RING.replace("2", "2.5"), 2),
        (str(np.arange(2500).reshape(50, 50)), 1),
        (str(kf.tour(40).squares), 4),
        (PLAIN.replace("\n", " "), 1),
        (" ".join(NAMES).replace("d1", "dd"), 1),
        ("Blocked: a3\n" + " ".join(NAMES[1:]), 1),
        (each("{n}. {}", NAMES).replace("7.", "70."), 7),
        ("\n".join(NAMES).replace("d1", "what"), 8),
    ],
)
def test_a_line_that_may_be_data_is_not_dropped(text, line, run):
    assert f"line {line}" in run("verify in.txt", text, 2)


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        (" ".join([*NAMES, "a3"]), "", "closing move"),
        (" ".join(NAMES), "--board 8", "missing"),
        (each("({}, {})", PAIRS[::-1][1:]), "", "missing"),
        ("(0, 0) (1, 2) (99999999999999, 99999999999999)", "", "missing"),
        (PLAIN, "--board 4x3", "its grid is 3x4"),
        (PLAIN.replace("12", "-1"), "--board 3x4", "a2 (1, 0) is missing"),
        (PLAIN.replace("12", "0"), "--board 3x4 --one-based", "a2 (2, 1) is missing"),
        (RING.replace(".", "0"), "--board 3", "stops after 8 of 9"),
        ("1 4 7\n6 9 2\n3 8 5", "--board ring.txt", "is blocked"),
    ],
)
def test_a_tour_that_is_understood_and_wrong(text, options, words, run):
    Path("ring.txt").write_text("...\n.#.\n...", "utf-8")
    assert words in run(f"verify in.txt {options}", text, 1)


@pytest.mark.parametrize("options", ["", "--board 6"])
@pytest.mark.parametrize(
    ("header", "first", "end"),
    [
        ("0,1", 0, (0, 1)),
        ("1,2", 0, (1, 2)),
        ("1,2", 0, (1, 4)),
        ("1,2", 1, (0, 1)),
        ("6,6", 1, (5, 5)),
    ],
)
def test_a_header_that_may_be_a_square_makes_no_tour_wrong(header, first, end, options, run):
    tour = kf.tour(6, start=(4, 4) if sum(end) % 2 else (2, 3), end=end)
    pairs = each("{},{}", tour.squares + first)
    assert run(f"verify in.txt {options}", pairs).startswith("valid")
    assert "may be a header" in run(f"verify in.txt {options}", f"{header}\n{pairs}", 2)


def test_a_closed_list_may_begin_on_a_square_that_looks_like_a_header(saved):
    squares = kf.tour(6, start=(0, 1), closed=True).squares.tolist()
    assert kf.read_tour(saved(each("{},{}", [*squares, (0, 1)]))).squares.tolist() == squares
    squares[20], squares[21] = squares[21], squares[20]
    with pytest.raises(kf.InvalidTourError, match="step 20"):
        kf.read_tour(saved(each("{},{}", [*squares, (0, 1)])))


def test_a_board_settles_the_holes(run):
    Path("ring.txt").write_text("...\n.#.\n...", "utf-8")
    for text in RING, RING.replace(".", "0"), "a3 c2 a1 b3 c1 a2 c3 b1 a3":
        assert run("verify in.txt --board ring.txt", text).startswith("valid closed")
    Path("inset.txt").write_text("#####\n#....\n#....\n#....", "utf-8")
    for first in 1, 2:
        assert "4x5" in run("verify in.txt --board inset.txt", each("({}, {})", PAIRS + first))
    assert "with 1 hole" in run("verify in.txt --holes", PLAIN.replace("12", "-1"))


def test_rows_that_count_are_data_for_the_wazir(saved):
    for text in "0 1 2\n5 4 3\n6 7 8", "0 5 6\n1 4 7\n2 3 8", ",0,1,2\n0,0,1,2\n1,5,4,3\n2,6,7,8":
        assert kf.read_tour(saved(text), piece=(0, 1)).grid.shape == (3, 3)
    for text, shape in ("[[0, 1], [3, 2]]", (2, 2)), ("[[0], [1]]", (2, 1)), ("0 1 2", (1, 3)):
        assert kf.read_tour(saved(text), piece=(0, 1)).grid.shape == shape
    assert len(kf.read_tour(saved("0 * * * 2\n* * 1 * *"))) == 3


@pytest.mark.parametrize(
    "text",
    [
        "Test\n.#..\n....\n..#.\nS: start, E: end",
        "Maze 1 of 2\n3 4\n .x..\n ....\n ..X.\n",
        "3x4\n. # . .\n.\t.\t.\t.\n..#.",
        "+----+\n|.#..|\n|....|\n|..#.|\n+----+",
        "  0123\n0 .#..\n1 ....\n2 ..#.",
        "  a b c d\n3 0 1 0 0 3\n2 0 0 0 0 2\n1 0 0 1 0 1",
        ",0,1,2,3\n0,0,1,0,0\n1,0,0,0,0\n2,0,0,1,0",
        "| | a | b | c | d |\n|-|-|-|-|-|\n" + each("| {n} | {} | {} | {} | {} |", map(list, MASK)),
        "```\n# is a wall, . is free\n0100\n0000\n0010\n```",
        str([list(row) for row in MASK]),
        str(np.array([list(row) for row in MASK]) == "#"),
        str(1.0 * (np.array([list(row) for row in MASK]) == "#")),
        json.dumps(MASK),
        f"grid = {json.dumps(MASK, indent=8)}",
        json.dumps({"grid": MASK}),
        "int g[3][4] = {{0,1,0,0},\n {0,0,0,0},\n {0,0,1,0}};",
        "Kx..\n....\n..xH",
        json.dumps(MASK, indent=1),
        "type octile\nheight 3\nwidth 4\nmap\nGW..\n.S..\n..O.",
    ],
)
def test_more_layouts_of_a_board(text, saved):
    assert picture(kf.read_board(saved(text))) == picture(kf.Board.from_text(text)) == MASK


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Soo.\n....\n....", 1),
        ("....\n....\nXX", 3),
        ("2 0 0 0\n0 0 0 0", 1),
        ("NaN,1,0,0\n0,0,0,0", 1),
        ("..#. is the top row\n....", 1),
        ("S..#  // start here\n....", 1),
        ("Input: ....\n....", 1),
        ("0 0 1 1\n....\n....", 1),
        ("....\nooxo", 2),
        ("rnbqkbnr\n........", 1),
        ("0020\n0000\n0000", 1),
        ("4 4\n....\n....\n....", 1),
        ("type octile\nheight 3\nwidth 2\nmap\n..\n..", 2),
        (".   . .\n. . .", 1),
        (",#,\n,,\n,#,", 1),
        ("....\nnote\n....", 2),
    ],
)
def test_a_doubtful_board_is_refused(text, line):
    with pytest.raises(ValueError, match=f"line {line}"):
        kf.Board.from_text(text)


@pytest.mark.parametrize(
    ("text", "flag"),
    [
        (". . . .\n. 8 . .\n-1 -- . 7", ""),
        ("A puzzle\n,,,\n,8,,\n,,,7", ""),
        ("\t\t\t\n\t8\t\t\n\t\t\t7", ""),
        ("My,,,\nPuzzle,,,\n,,,\n,,,\n,8,,\n,,,7", ""),
        (",a,b,c,d\n3,,,,\n2,,8,,\n1,,,,7\n,,,,", ""),
        ("0 0 0 0\n0 9 0 0\n0 0 0 8", "--one-based"),
        ("|   |   |   |   |\n|   | 9 |   |   |\n|   |   |   | 8 |", "--one-based"),
    ],
)
def test_clues(text, flag, run):
    expected = kf.tour((3, 4), clues={"b2": 8, "d1": 7}).grid + bool(flag)
    found = run(f"tour 3x4 --clues in.txt {flag or '--zero-based'}", text)
    assert list(map(int, found.split())) == expected.ravel().tolist()


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3\n2 # 1.5\n3 2 1",
        "Costs\n1;2;3\n2;inf;1,5\n3;2;1",
        "1,2,3,\n,,,\n2,inf,1.5,\n3,2,1,",
        "north;1;2;3\nmiddle;2;inf;1,5\nsouth;3;2;1",
        ",0,1,2\n0,1,2,3\n1,2,X,1.5\n2,3,2,1",
        "0,1,2\n1,2,3\n2,inf,1.5\n3,2,1",
    ],
)
def test_costs(text, run):
    expected = kf.cost_map([[1, 2, 3], [2, np.inf, 1.5], [3, 2, 1]], "a3")
    found = run("map 3 a3 --costs in.txt --format csv", text)
    assert (np.loadtxt(found.split(), delimiter=",") == expected).all()


@pytest.mark.parametrize(
    "text",
    [
        "x1,y1,x2,y2\n6,4,4,4\n7,1,5,2",
        ",0,1,2,3\n0,6,4,4,4\n1,7,1,5,2",
        "Cases\nto do\n2\n(6, 4) -> (4, 4)\n7 1 5 2",
        "   0  1  2  3\n0  6  4  4  4\n1  7  1  5  2",
        "     [,1] [,2] [,3] [,4]\n[1,] 6 4 4 4\n[2,] 7 1 5 2",
        "e2e4\nNb1xc3",
        "0,1\ne2,e4\nb1,c3",
        '"","V1","V2"\n"1","e2","e4"\n"2","b1","c3"',
        "1. ♘e2→e4\r2. NB1 - C3\r",
    ],
)
def test_more_layouts_of_moves(text, run):
    assert run("moves in.txt --bare", text) == "2\n1\n"


def test_a_first_line_that_may_be_data_is_kept_or_refused(run):
    assert run("moves in.txt --bare", "   0   1   2   3\n   0   0   1   2") == "4\n1\n"
    assert "line 1" in run("moves in.txt", "start=0,0 goal=7,7\n0 0 1 2", 2)
    assert "5x5" in run("map 4x5 a1 --costs in.txt", "1 2 3 4 5\n" * 5, 2)
    assert kf.Board.from_text("Kxxx\n....\nExxx").shape == (3, 4)


@pytest.mark.slow
def test_many_moves_are_answered_up_to_a_fault(run, capsys):
    board = kf.Board(400)
    pairs = np.random.default_rng(0).integers(400, size=(9000, 2, 2))
    expected = kf.distances(board, pairs[:, 0], pairs[:, 1]).tolist()
    named = each("{} {}", [[board.name(end) for end in pair] for pair in pairs])
    for text, flag in (named, ""), (each("{},{} {},{}", pairs + 1), "--one-based"):
        lines = zip(map(str.split, text.split("\n")), expected, strict=True)
        answers = "".join(
            f"To get from {a} to {b} takes {n} knight moves.\n" for (a, b), n in lines
        )
        assert run(f"moves in.txt --board 400 {flag}", text) == answers
    Path("in.txt").write_text(f"{named}\na1 a401\n{named}", "utf-8")
    assert cli.main(["moves", "in.txt", "--board", "400", "--bare"]) == 2
    out, err = capsys.readouterr()
    assert list(map(int, out.split())) == expected and "line 9001: goal" in err


def test_moves_answers_each_line_as_it_comes():
    command = [sys.executable, "-m", "knightfast", "moves", "--bare"]
    with subprocess.Popen(command, 0, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for line, answer in (b"a1 h8\n", b"6"), (b"Ne2-e4\n", b"2"):
            process.stdin.write(line)
            assert process.stdout.readline().strip() == answer


@st.composite
def tours(draw):
    shape = draw(st.tuples(st.integers(1, 9), st.integers(1, 30)))
    piece = draw(st.sampled_from(["knight", "knight", "camel", (0, 1), (1, 1)]))
    holes = np.random.default_rng(draw(st.integers(0, 99))).random(shape) < draw(st.floats(0, 0.3))
    holes[0, 0] = False
    return kf.longest_tour(kf.Board.from_mask(holes, piece=piece)).tour


@given(tours(), st.sampled_from([".txt", ".csv", ".json", ".npy"]))
def test_every_writer_is_read_back(tmp_path_factory, tour, suffix):
    path = tmp_path_factory.getbasetemp() / f"tour{suffix}"
    board = tour.board
    tour.save(path)
    assert kf.read_tour(path, piece=board.piece) == kf.read_tour(path, board=board) == tour
    text = path.with_suffix(".text")
    with np.printoptions(threshold=999):
        texts = str(tour), str(tour.grid), " ".join(tour.names()), str(list(tour))
    for written in texts:
        text.write_text(written, "utf-8")
        assert kf.read_tour(text, board=board) == tour
    text.write_text("\n".join(picture(board)), "utf-8")
    assert kf.read_board(text, piece=board.piece) == board


@pytest.mark.parametrize("dtype", ["i1", "u2", ">i4", "i8", "f4"])
def test_arrays_of_any_type(dtype, tmp_path):
    tour = kf.tour(9, seed=1)
    for array in np.asarray(tour), np.asarray(tour) + 1, np.asfortranarray(tour.grid):
        np.save(tmp_path / "t.npy", array.astype(dtype))
        assert kf.read_tour(tmp_path / "t.npy") == tour


@given(tours(), st.integers(0, 999), st.integers(-2, 40))
def test_the_one_pass_check_agrees_with_a_plain_one(tour, place, number):
    grid = tour.to_array()
    grid.flat[place % grid.size] = number
    order = np.argsort(grid, axis=None)[np.count_nonzero(grid == -1) :]
    numbers, steps = grid.flat[order], np.diff(np.divmod(order, grid.shape[1]))
    leap = {"knight": [1, 2], "camel": [1, 3]}.get(tour.board.piece) or list(tour.board.piece)
    is_valid = len(order) and numbers[0] in (0, 1) and (np.diff(numbers) == 1).all()
    is_valid = is_valid and (leap == np.sort(abs(steps), axis=0).T).all()
    found = None
    with pytest.MonkeyPatch.context() as patch, suppress(ValueError):
        patch.setattr(checking, "_TILE", 16)
        found = kf.Tour.from_grid(grid, piece=tour.board.piece)
    assert (found is not None) == bool(is_valid)


def test_large_files(tmp_path, monkeypatch):
    monkeypatch.setattr(documents, "_BATCH", 50)
    blocked = [(row, col) for row in range(10, 20) for col in range(10, 20)]
    for tour in kf.tour(kf.Board((70, 1100), blocked=blocked)), kf.tour((3, 400)):
        for name in "t.json", "t.csv", "t.txt":
            tour.save(tmp_path / name)
            assert kf.read_tour(tmp_path / name) == tour
        (tmp_path / "names").write_text("\n".join(tour.names()), "utf-8")
        assert kf.read_tour(tmp_path / "names", board=tour.board) == tour


def test_json_that_claims_a_huge_board(run, monkeypatch):
    monkeypatch.setattr(np, "zeros", None)
    board = {"shape": [30000, 30000], "blocked": [[1, 1]]}
    document = {"format_version": 1, "kind": "tour", "board": board, "squares": [[0, 0]]}
    assert "visits 1 of" in run("verify in.txt", json.dumps(document), 1)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("command", ["verify in.txt", "map in.txt a1", "moves in.txt"])
def test_other_encodings_are_told_how_to_save(command, encoding, run):
    assert "save it as UTF-8" in run(command, f"Größe\n{RING}".encode(encoding), 2)


@pytest.mark.parametrize("count", sweep([10, 200], [10]))
def test_damaged_files_give_a_result_or_one_line(tmp_path, capsys, count):
    rng, path = random.Random(0), str(tmp_path / "in.txt")
    texts = [layout["text"] for layout in known.LAYOUTS]
    texts.append((Path(__file__).parent / "data" / "camel-v1.json").read_text("utf-8"))
    slips = [*'019.#-,;|[](){}"\t\n ²٣xS', "", "9" * 30, "1e999", "nan", "->", "a1", "\n\n1"]
    commands = [["verify", path], ["verify", path, "--board", "3x4"], ["map", path, "a1"]]
    commands += [["moves", path], ["count", "3x4", "--clues", path]]
    commands += [["map", "3x4", "a1", "--costs", path]]
    for _ in range(int(os.environ.get("KNIGHTFAST_FUZZ", count))):
        text = rng.choice(texts)
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice(slips) + text[at + rng.choice([0, 1, 1, 5, 99]) :]
        Path(path).write_bytes(text.encode())
        for command in commands:
            status, err = cli.main(command), capsys.readouterr().err
            assert status in (0, 1, 2) and err.count("\n") in (1, bool(status)), (text, err)


@pytest.mark.parametrize("count", sweep([300, 12_000], [300]))
def test_a_decorated_file_is_read_as_its_twin_or_refused(tmp_path, count):
    outcomes = [decorated.outcome(seed, tmp_path / "in.txt") for seed in range(count)]
    assert [text for result, _, text in outcomes if result == "misread"] == []
    unspoilt = [result for result, is_spoilt, _ in outcomes if not is_spoilt]
    assert unspoilt.count("right") > 0.8 * len(unspoilt)


@pytest.mark.parametrize(
    ("mode", "ink", "paper"),
    [
        ("1", 0, 1),
        ("L", 127, 128),
        ("I;16", 30_000, 35_000),
        ("RGB", (200, 0, 0), (255, 255, 0)),
        ("RGBA", (0, 0, 0, 200), (0, 0, 0, 0)),
    ],
)
def test_a_picture_is_a_board(run, mode, ink, paper):
    image = pytest.importorskip("PIL.Image").new(mode, (4, 3), ink)
    image.putpixel((3, 0), paper)
    image.save("logo.PNG")
    assert kf.read_board("logo.PNG") == kf.Board((3, 4), blocked=[(0, 3)])
    assert run("count logo.PNG") == f"{kf.count_tours(kf.read_board('logo.PNG'))}\n"
    assert "picture" in run("path logo.PNG a1 b3", status=2)


@pytest.mark.parametrize(("marks", "between"), [(".#", ""), ("01", ""), (".x", " "), ("01", ",")])
def test_a_large_board_is_read_as_a_small_one_is(tmp_path, marks, between):
    blocked = np.random.default_rng(1).random((700, 500)) < 0.2
    lines = [between.join(row) for row in np.where(blocked, marks[1], marks[0])]
    (path := tmp_path / "in.txt").write_text("\n".join(["A large maze", *lines]), "utf-8")
    assert kf.read_board(path) == kf.Board.from_mask(blocked)
    lines[600] = "?" + lines[600][1:]
    path.write_text("\n".join(["A large maze", *lines]), "utf-8")
    with pytest.raises(ValueError, match="line 602"):
        kf.read_board(path)


def test_a_one_is_said_to_be_a_wall(run):
    assert "1 was read as a wall" in run("tour in.txt", "0 0 0\n0 0 1\n0 0 0\n", status=1)
