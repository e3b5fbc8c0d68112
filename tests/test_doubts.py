"""No file is misread in silence, and a refusal names its cause."""

import re

import numpy as np
import pytest

import knightfast as kf
from knightfast import cli

from . import known

PLAIN = " 1  4  7 10\n12  9  2  5\n 3  6 11  8\n"


@pytest.mark.parametrize("case", known.MISREADS, ids=lambda case: case["what"])
def test_known_misreadings(case, tmp_path, capsys):
    def outcome(text):
        (path := tmp_path / "in.txt").write_text(text, "utf-8")
        return cli.main(
            [str(path) if x == "FILE" else x for x in case["args"]]
        ), capsys.readouterr().out

    found = outcome(case["text"])
    may_refuse = case["clean"] is None or case.get("may_refuse")
    assert (found[0] == 2 and may_refuse) or found == outcome(case["clean"])


@pytest.mark.parametrize("mark", ["#", "*", "--", "//", "%", ";"])
def test_a_board_settles_a_comment_and_rules(run, mark):
    rule = "--  --  --  --\n"
    assert "3x4" in run(
        "verify in.txt --board 3x4", re.sub("(?m)^(?=.)", f"{mark} ", rule + PLAIN + rule)
    )


def test_what_we_print_reads_back(run):
    assert "3x5, 12 squares, with 3 holes" in run(
        "verify in.txt", re.sub("(?m)^(?=.)", "* ", PLAIN)
    )


@pytest.mark.parametrize(
    ("row", "cost"),
    [
        ("1;1;1,200", 1.2),
        ("1;1.5;1,200", 1200),
        ("1;1,5;1.200", 1200),
        ("1;1;1.200,5", 1200.5),
        ('1,"1,5","1,200"', 1.2),
        ('1,1,"1,200.5"', 1200.5),
        ("1;1.500;1,200", None),
    ],
)
def test_commas_and_points(run, row, cost):
    text = re.search("[;,]", row)[0].join("111") + "\n" + row
    said = run("map 2x3 a2 --costs in.txt --format csv", text, 0 if cost else 2)
    assert float(said.split(",")[-1]) == cost if cost else "thousands" in said


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (re.sub(r" ?(\d+) ?", r'="\1",', PLAIN), "formula"),
        (PLAIN.replace("5\n", "5 looks good\n"), "remarks"),
        ('{"name": "mine", "tour": [[0, 0]], "ok": true}', "another program"),
        (PLAIN + " ".join(kf.tour((3, 4)).names()), "keep only one"),
        ('{"title": "' + "騎士" * 20 + '",\n"a": x' + "\n" * 30 + "}", "line 2:"),
    ],
)
def test_a_refusal_names_its_cause(run, text, words):
    assert words in run("verify in.txt", text, 2)


@pytest.mark.parametrize(
    "text",
    [
        "".join(
            f"Row {n}: {row}\n" for n, row in enumerate(PLAIN.replace("11", "oops").splitlines())
        ),
        "a 1 4 7 10\nb 12 9 2 5\nc 3 oops 11 8",
        "1,4,7,10,\n12,9,2,5,\n3,6,11,TODO,",
        " ".join([*kf.tour((3, 4)).names()[:-1], "oops"]),
        "oops, " + ", ".join(map(str, kf.tour((3, 4))[1:])),
        "".join(f"Move {n}: {x}\n" for n, x in enumerate([*kf.tour((3, 4)).names()[:-1], "err"])),
    ],
)
def test_a_slip_at_either_end_is_not_a_remark(run, text):
    for board in "", "--board 3x4":
        assert re.search("oops|TODO|err", run(f"verify in.txt {board}", text, 2))


@pytest.mark.parametrize(
    "text",
    [
        ",,a,b,c,d\n,3,1,4,7,10\n,2,12,9,2,5\n,1,3,6,11,8",
        "1;4;7;10;1;\n12;9;2;5;2;\n3;6;11;8;3;",
        "% array([[ 1,  4,  7, 10],\n%        [12,  9,  2,  5],\n%        [ 3,  6, 11,  8]])",
        "0,1\n" + "".join(f"{row},{col}\n" for row, col in kf.tour((3, 4), start=(1, 0))),
    ],
)
def test_labels_are_not_taken_for_data(run, text):
    for board in "", "--board 3x4":
        assert "3x4, 12 squares" in run(f"verify in.txt {board}", text)


@pytest.mark.parametrize(
    ("text", "blocked"),
    [
        (",0,1,2\n0,0,1,0\n1,0,0,0", [[0, 1, 0], [0, 0, 0]]),
        ("0 . # .\n1 . . .", None),
        ("   0  1\n0  0  0\n1  1  0\n2  0  0", [[0, 0], [1, 0], [0, 0]]),
        ("array([[0, 1],\n       [0, 0]])", [[0, 1], [0, 0]]),
        ("1 ....\n2 .#..\n3 ..?.", None),
        ("a z .\nb . .", None),
        ("0002\n1000\n0000", None),
        ("#REF!\n....", None),
    ],
)
def test_the_edges_of_a_board(text, blocked):
    if blocked:
        assert kf.Board.from_text(text) == kf.Board.from_mask(np.array(blocked))
    else:
        with pytest.raises(ValueError, match="line"):
            kf.Board.from_text(text)


def test_a_spreadsheets_error_is_no_title_of_moves(run):
    assert "#REF!" in run("moves in.txt", "#REF!,#REF!\ne2,e4", 2)
    assert "line 20001: #N/A" in run("moves in.txt", "e2,e4\n" * 20000 + "#N/A,e4", 2)


def test_a_walk_that_got_stuck(run):
    grid = kf.tour(8).grid + 1
    np.savetxt("t.txt", grid % 64, "%d", encoding="utf-8")
    last = kf.tour(8).names()[62]
    assert f"stops after 63 of 64 squares, on {last} " in run("verify t.txt --board 8", status=1)
    assert "63 squares" in run("verify t.txt --holes")


def test_a_header_may_put_the_goal_first(run):
    assert run("moves in.txt", "to,from\ne4,e2\nc3,b1") == run("moves in.txt", "e2 e4\nb1 c3")


def test_a_grid_that_is_too_small_by_a_slip_is_refused(run):
    assert "line 1" in run("map 3 a1 --costs in.txt", "1,2,about 3\n2,2,1\n3,1,1", 2)


def test_labels_that_put_a1_on_top_do_not_meet_a_named_start(run):
    def labelled(*ranks):
        return "a b c d\n" + "".join(map("{} {}\n".format, ranks, PLAIN.splitlines()))

    for start in "a1", "a3":
        assert "a1 at the top" in run(f"verify in.txt --start {start}", labelled(1, 2, 3), 2)
    assert "valid" in run("verify in.txt --start 0,0", labelled(1, 2, 3))
    assert "valid" in run("verify in.txt --start a3", labelled(3, 2, 1))


PAIRS = "".join(f"{row} {col}\n" for row, col in kf.tour((3, 4)))


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Starting at board[0][0]\n" + PAIRS, ""),
        ("12 2\n" + PAIRS, ""),
        (f"{list(kf.tour((3, 4)))}\n(3x4)", ""),
        ("//1 4 7 10\n//12 9 2 5\n//3 6 11 8", ""),
        ("/*****\n * 1 4 7 10 *\n * 12 9 2 5 *\n * 3 6 11 8 *\n *****/", ""),
        (
            "|1 |4 |7 |10|\n|__|__|__|__|\n|12|9 |2 |5 |\n|__|__|__|__|\n|3 |6 |11|8 |",
            "--board 3x4",
        ),
        ("  a b c d\n3 1 4 7 10\n2 12 9 2 5\n1 3 6 11 8", "--wrap both"),
        ("Row 1: 1 2 3 4\nRow 2: 8 7 6 5\nRow 3: 9 10 11 12", "--piece king"),
    ],
)
def test_a_valid_tour_is_not_called_wrong(run, text, options):
    assert "3x4, 12 squares" in run(f"verify in.txt {options}", text)


def test_what_is_not_understood_is_not_called_wrong(run):
    assert "begin with one" in run("verify in.txt", re.sub("(?m)^(?=.)", "[1] ", PLAIN), 2)
    assert "no rows" in run("count 3x4 --clues in.txt", "some\nwords", 2)
    assert "'#1'" in run("verify in.txt --board 3x4", "#1 4 7 10\n#12 9 2 5\n#3 6 11 8", 2)


def test_a_board_in_a_block_comment():
    assert kf.Board.from_text("/*\n * . # .\n * . . .\n */") == kf.Board.from_text(".#.\n...")


NARROW = kf.tour((7, 3))


@pytest.mark.parametrize("size", ["7 x 3", "3 X 7", "7 × 3", "7 * 3", "7 by 3", "7 3"])
@pytest.mark.parametrize(
    "cells", [NARROW.grid + 1, NARROW.squares, np.c_[range(21), NARROW.squares]]
)
def test_a_size_is_not_a_row(run, size, cells):
    text = "\n".join([size, *(" ".join(map(str, row)) for row in cells)])
    for board in "", "--board 7x3":
        assert "7x3, 21 squares" in run(f"verify in.txt {board}", text)


def test_a_row_is_not_a_size(run):
    assert "3x3, 8 squares" in run("verify in.txt --piece king", "1 x 7\n2 8 6\n3 4 5\nTook 1.7 ms")
    costs, command = "3 x 3\n1 1 1\n3 1 1", "--costs in.txt"
    assert run(f"map 3 a1 {command}", costs) == run(f"map 3 a1 {command}", "3 x 3\n" + costs)
    assert "grid is 3x3" in run(f"map 2x3 a1 {command}", costs, 2)


def test_dashes_between_all_numbers_need_the_board(run):
    grid = re.sub(r"(?<=\d) +", " - ", PLAIN)
    assert "separate the cells, or be holes" in run("verify in.txt", grid, 2)
    for text in grid, PAIRS.replace(" ", " - "):
        assert "3x4, 12 squares" in run("verify in.txt --board 3x4", text)


def test_pairs_from_one_under_their_axis(run):
    pairs = "".join(f"{row + 1},{col + 1}\n" for row, col in NARROW)
    assert "7x3, 21 squares" in run("verify in.txt", "1,2\n" + pairs)
