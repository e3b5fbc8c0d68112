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
