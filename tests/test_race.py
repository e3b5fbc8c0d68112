"""`knightfast bench --against`."""

import csv
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

SOLVERS = """
import functools, os, sys, time
import knightfast as kf

def grid(n):
    print("thinking", flush=True)
    return (kf.tour(n).grid + 1).tolist()
def squares(n): return iter(kf.tour(n))
def holed(n): return kf.longest_tour(n, closed=True).tour.grid
def other_size(n): return kf.tour(n + 1).grid
def nonsense(n): return {"tour": n}
def quits(n): return None
def hangs(n): time.sleep(600)
def crashes(n): os._exit(3)
def exits(n): sys.exit(0)
def recurses(n): return recurses(n)
def asks(n): return input()

def moves(blocked, start, goal):
    board = kf.Board.from_mask(blocked)
    blocked[:] = True
    return kf.distance(board, start, goal)
def path(blocked, *ends): return list(kf.shortest_path(kf.Board.from_mask(blocked), *ends))
def detour(*question): return path(*question)[:2] + path(*question)
def jumps(blocked, start, goal): return [start, goal]

@functools.cache
def caches(n):
    time.sleep(0.05)
    return kf.tour(n)
calls = []
def tires(n):
    calls.append(n)
    return kf.tour(n if len(calls) < 3 else n + 1)

def notes_its_id(n):
    with open("id.tmp", "w", encoding="utf-8") as file:
        file.write(str(os.getpid()))
    os.rename("id.tmp", "id")
    time.sleep(600)
"""
TOURS = {"grid": "right", "squares": "right", "holed": "wrong", "other_size": "wrong"}
TOURS |= {"nonsense": "wrong", "quits": "gave up", "crashes": "error", "exits": "error"}
TOURS |= {"recurses": "error", "asks": "error", "tires": "wrong"}
PATHS = {"moves": "right", "path": "right", "detour": "wrong", "jumps": "wrong"}


@pytest.fixture(autouse=True)
def solvers(run):
    Path("mine.py").write_text(SOLVERS, "utf-8")


@pytest.mark.slow
@pytest.mark.parametrize("case", [("tour", TOURS), ("path", PATHS)])
def test_every_solver_gets_its_verdict(run, case):
    work, verdicts = case
    against = " ".join(f"--against mine.py:{name}" for name in verdicts)
    rows = json.loads(run(f"bench {against} --work {work} --sizes 7 --timeout 60 --json"))[
        "results"
    ]
    expected = {"knightfast": "right", "reference": "right"}
    expected |= {f"mine.py:{name}": verdict for name, verdict in verdicts.items()}
    assert {row["solver"]: row["verdict"] for row in rows} == expected
    assert all((row["seconds"] is None) == (row["verdict"] != "right") for row in rows)


@pytest.mark.slow
def test_an_error_names_its_line(run):
    Path("slip.py").write_text("def solve(n):\n    return [][n]\n", "utf-8")
    assert "(slip.py, line 2)" in run("bench --against slip.py:solve --sizes 4")


@pytest.mark.slow
def test_a_hang_and_a_spreadsheet(run):
    Path("=1.py").write_text(SOLVERS, "utf-8")
    assert "timeout: it took over 0.5 s" in run(
        "bench --against =1.py:hangs --sizes 4,5 --timeout 0.5 -o r.csv"
    )
    rows = list(csv.reader(Path("r.csv").read_text("utf-8").splitlines()))
    assert rows[0] == [
        "solver",
        "size",
        "seconds",
        "verdict",
        "first_seconds",
        "ratio",
        "first_ratio",
    ]
    assert rows[3] == ["'=1.py:hangs", "4", "", "timeout", "", "", ""]
    assert rows[6] == ["'=1.py:hangs", "5", "", "skipped", "", "", ""]
    assert float(rows[5][5]) == pytest.approx(float(rows[5][2]) / float(rows[4][2]))


@pytest.mark.slow
def test_a_cache_is_noted(run):
    lines = run("bench --against mine.py:caches --sizes 6 --format markdown").splitlines()
    assert {line.count("|") for line in lines} == {8}
    assert ["caching" in line for line in lines] == [False] * 4 + [True]


@pytest.mark.slow
def test_a_module_and_a_chart(run):
    pytest.importorskip("matplotlib")
    assert run("bench --against mine:quits --sizes 5 -o r.png").count("right") == 2
    assert Path("r.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--against absent.py:f", "absent.py"),
        ("--against mine.py:absent", "absent"),
        ("--against mine.py:os", "not a function"),
        ("--against mine.py", "FILE.py:NAME"),
        ("--sizes 0", "--sizes"),
        ("--timeout -1", "timeout"),
        ("-o r.doc", "suffix"),
    ],
)
def test_refusals(run, options, words):
    assert words in run(f"bench {options}", status=2)


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.slow
def test_ctrl_c_leaves_no_child():
    line = "-m knightfast bench --against mine.py:notes_its_id --sizes 5 --timeout 600"
    with subprocess.Popen([sys.executable, *line.split()], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None and not Path("id").exists():
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
    assert process.returncode == -signal.SIGINT
    with pytest.raises(ProcessLookupError):
        os.kill(int(Path("id").read_text("utf-8")), 0)
