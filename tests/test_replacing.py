"""No output loses a file, or shows a private one."""

import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

import knightfast as kf
from knightfast.formats.replacing import replacing

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs modes and links")
BOARD, COSTS = "....\n....\n....\n", "1 1 1 1\n" * 3


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("path in.txt a1 b3", BOARD),
        ("map in.txt a1", BOARD),
        ("tour in.txt", BOARD),
        ("tour in.txt --longest", BOARD),
        ("walk in.txt", BOARD),
        ("path 3x4 a1 b3 --costs in.txt", COSTS),
        ("map 3x4 a1 --costs in.txt", COSTS),
        ("tour 3x4 --clues in.txt", "0 . . .\n. . . .\n. . . .\n"),
    ],
)
def test_an_output_is_never_an_input(run, line, text):
    Path("in.txt").write_text(text, "utf-8")
    names = ["in.txt", "./in.txt"]
    if os.name == "posix":
        os.symlink("in.txt", "soft.svg")
        os.link("in.txt", "hard.csv")
        names += ["soft.svg", "hard.csv"]
    for name in names:
        assert "would replace the input in.txt" in run(f"{line} -o {name}", status=2)
    assert Path("in.txt").read_text("utf-8") == text


@posix_only
@pytest.mark.slow
def test_nor_is_it_standard_input_or_a_solver(run):
    Path("in.txt").write_text("0 0\n", "utf-8")
    with open("in.txt", "rb") as start:
        line = [sys.executable, "-m", "knightfast", "tour", "8", "--start", "-", "-o", "in.txt"]
        done = subprocess.run(line, stdin=start, capture_output=True, encoding="utf-8")
    assert done.returncode == 2 and "would replace standard input" in done.stderr
    Path("mine.py").write_text("def solve(n): pass", "utf-8")
    os.symlink("mine.py", "race.csv")
    for solver in "mine.py:solve", "mine:solve":
        assert "would replace" in run(f"bench --against {solver} -o race.csv", status=2)


def test_a_read_only_file_is_kept(run):
    Path("t.txt").write_text("precious", "utf-8")
    Path("t.txt").chmod(0o444)
    assert "t.txt: Permission denied" in run("tour 8 -o t.txt", status=2)
    with pytest.raises(PermissionError):
        kf.tour(8).save("t.txt")
    assert os.listdir() == ["t.txt"] and Path("t.txt").read_text("utf-8") == "precious"
    Path("t.txt").chmod(0o644)


@posix_only
@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666])
def test_a_draft_has_its_targets_access_from_the_start(tmp_path, mode):
    def access(status):
        return stat.S_IMODE(status.st_mode), status.st_uid, status.st_gid

    (target := tmp_path / "t.txt").touch()
    target.chmod(mode)
    if os.getuid() == 0:
        os.chown(target, 1, 1)
    before = access(target.stat())
    with replacing(target) as draft:
        assert access(os.fstat(draft.fileno())) == before
    assert access(target.stat()) == before
