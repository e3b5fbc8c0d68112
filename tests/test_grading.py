"""`verify` on many files, and the step at which a tour goes wrong."""

import csv
import json
import pickle
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import knightfast as kf
from knightfast import cli
from knightfast.cli import verify

from . import known

TOUR = kf.tour(6, start="a1", closed=True)


def spoilt(number, value):
    grid = TOUR.to_array() + 1
    grid[TOUR[number]] = value
    return grid


@pytest.mark.parametrize(
    ("call", "step"),
    [
        (lambda: kf.Tour.from_squares(6, TOUR[:9]), 9),
        (lambda: kf.Tour.from_squares(6, TOUR[[0, 1, 2, 1]]), 3),
        (lambda: kf.Tour.from_squares(6, [*TOUR[:4].tolist(), (9, 9)]), 4),
        (lambda: kf.Tour.from_squares(6, ["a1", "a2"]), 1),
        (lambda: kf.Tour.from_grid(spoilt(7, 99)), 7),
        (lambda: kf.Tour.from_grid(spoilt(7, -5)), 7),
        (lambda: kf.Tour.from_grid(spoilt(20, 4)), 3),
        (lambda: kf.tour(6, prefix=["a1", "b3", "a1"]), 2),
    ],
)
def test_the_first_wrong_step(call, step):
    with pytest.raises(kf.InvalidTourError) as caught:
        call()
    assert pickle.loads(pickle.dumps(caught.value)).step == step


def test_a_folder_of_answers(run, capsys):
    TOUR.save("=good.txt")
    kf.tour(6, start="b1").save("other.json")
    Path("short.txt").write_text(" ".join(TOUR.names()[:30]), "utf-8")
    Path("junk.txt").write_text("my dog ate it", "utf-8")
    names = ["=good.txt", "other.json", "short.txt", "junk.txt", "absent.txt"]

    def verify(form, count):
        options = ["--board", "6", "--start", "a1", "--closed", "--format", form]
        return cli.main(["verify", *names[:count], *options]), capsys.readouterr().out

    assert [verify("text", count)[0] for count in range(1, 6)] == [0, 1, 1, 2, 2]
    rows = json.loads(verify("json", 5)[1])
    assert [(x["file"], x["verdict"], x["closed"], x["step"]) for x in rows] == [
        ("=good.txt", "valid", True, None),
        ("other.json", "wrong", None, 0),
        ("short.txt", "wrong", None, 30),
        ("junk.txt", "unreadable", None, None),
        ("absent.txt", "unreadable", None, None),
    ]
    header, first, *rest = csv.reader(verify("csv", 5)[1].splitlines())
    assert (
        header == [*rows[0]] and first[:4] == ["'=good.txt", "valid", "true", ""] and len(rest) == 4
    )
    assert "must end on b2" in run("verify other.json --end b2", status=1)
    assert "start" in run("verify other.json short.txt --start nowhere", status=2)


def test_a_pattern_is_expanded_on_windows(run, monkeypatch):
    for name in "ann.txt", "bob.txt":
        TOUR.save(name)
    monkeypatch.setattr(verify, "sys", SimpleNamespace(platform="win32", stdout=sys.stdout))
    assert [line[:14] for line in run("verify *.txt").splitlines()] == [
        "ann.txt: valid",
        "bob.txt: valid",
    ]


@pytest.mark.parametrize("case", known.COMMANDS, ids=lambda case: case["what"])
def test_known_commands(case, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, text in case["files"].items():
        Path(name).write_text(text, "utf-8")
    status, (out, err) = cli.main(case["args"]), capsys.readouterr()
    assert status in case["status"], out + err
    assert status or case.get("prints", "") in " ".join(out.split())
    assert {name: Path(name).read_text("utf-8") for name in case["files"]} == case["files"]


def saved(tmp_path, text, name="in.txt"):
    (tmp_path / name).write_text(text, "utf-8")
    return tmp_path / name


RING = "1 4 7\n6 {} 2\n3 8 5\n"


@pytest.mark.parametrize("wall", "#*Xx")
def test_a_wall_states_the_board(tmp_path, wall):
    found = kf.verify(saved(tmp_path, RING.format(wall)))
    assert found
    assert found == kf.Verdict(
        "valid", True, None, "valid closed tour of 3x3, 8 squares, with 1 hole"
    )


@pytest.mark.parametrize("blank", ["-1", "0", ".", "NA"])
def test_a_blank_may_be_a_square_that_was_missed(tmp_path, blank):
    path = saved(tmp_path, RING.format(blank))
    found = kf.verify(path)
    assert not found
    assert found.verdict == "unreadable"
    assert "holes=True" in found.message
    assert kf.verify(path, holes=True)
    assert kf.verify(path, board=kf.Board(3, blocked=["b2"]))
    assert (kf.verify(path, board=3).verdict, kf.verify(path, board=3).step) == ("wrong", 8)
    assert kf.verify(path, board=3, one_based=True).step == 9
    assert len(kf.read_tour(path)) == 8


def test_a_board_is_the_whole_question(tmp_path):
    torus = kf.Board(4, piece="king", wrap="both")
    kf.tour(torus).save(path := tmp_path / "t.json")
    assert kf.verify(path).message.endswith("by the king, with wrap both")
    assert kf.verify(path, board=4).verdict == "wrong"
    assert kf.verify(path, board=torus)
    assert kf.verify(path, board=4, piece="king", wrap="both")


def test_ends_count_as_the_caller_does(tmp_path):
    path = saved(tmp_path, RING.format("#"))
    assert kf.verify(path, start=(0, 0), end="b1", closed=True)
    assert kf.verify(path, start=(1, 1), one_based=True)
    assert kf.verify(path, start="a1").step == 0
    assert kf.verify(path, end="a1").step == 7


@pytest.mark.parametrize("text", ["No solution found from a1", "0", "", "\0", "{", "a1"])
def test_a_bad_file_is_a_verdict(tmp_path, text):
    assert kf.verify(saved(tmp_path, text)).verdict == "unreadable"
    assert kf.verify(tmp_path / "missing.txt").verdict == "unreadable"


def test_a_bad_question_is_an_exception(tmp_path):
    with pytest.raises(ValueError, match="off the"):
        kf.verify(saved(tmp_path, RING.format("#")), board=3, start="h8")
    with pytest.raises(TypeError):
        kf.verify(tmp_path / "in.txt", holes="no")


@pytest.mark.parametrize("header", ["col,row", "A tour\n(col, row)", "Column;Row"])
def test_a_header_says_which_is_the_row(tmp_path, header):
    tour = kf.tour((3, 4))
    path = saved(tmp_path, header + "".join(f"\n{col},{row}" for row, col in tour))
    assert kf.read_tour(path) == tour
    assert kf.verify(path, board=(3, 4), start=tour[0])


def test_files_and_ranks_are_those_of_chess(tmp_path):
    tour = kf.tour((3, 4))
    for file in str, lambda number: "abcd"[number - 1]:
        lines = "".join(f"\n{file(col + 1)},{3 - row}" for row, col in tour)
        assert kf.read_tour(saved(tmp_path, "file,rank" + lines), board=(3, 4)) == tour


def test_x_and_y_are_refused_where_the_order_matters(tmp_path):
    path = saved(tmp_path, "x,y" + "".join(f"\n{row},{col}" for row, col in TOUR))
    assert kf.verify(path, board=6, closed=True)
    assert "which is the row" in kf.verify(path, board=6, start="a1").message


def test_holes_left_blank(tmp_path):
    path = saved(tmp_path, RING.format(" "))
    assert kf.verify(path, board=kf.Board(3, blocked=["b2"]))
    assert kf.verify(path).verdict == "unreadable"


@pytest.mark.parametrize("between", ["", "\n", "Another\n"])
@pytest.mark.parametrize("board", [None, 6])
def test_two_grids_get_no_grade(tmp_path, between, board):
    path = saved(tmp_path, f"{TOUR}\n{between}{kf.tour(6)}\n")
    assert kf.verify(path, board=board).verdict == "unreadable"


def test_a_step_off_any_edge_is_wrong(tmp_path):
    path = tmp_path / "t.txt"
    for last, verdict, step in (
        ("(-1, 3)", "wrong", 3),
        ("(1, 5)", "wrong", 3),
        ("(-1, -1)", "unreadable", None),
    ):
        path.write_text(f"[(0, 0), (1, 2), (0, 4), {last}]", "utf-8")
        found = kf.verify(path, board=5)
        assert (found.verdict, found.step) == (verdict, step)
