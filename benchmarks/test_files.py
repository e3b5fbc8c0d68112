"""Writing and reading large files. Commands run in this process, so start-up is not counted."""

import io
import json
from contextlib import redirect_stdout
from functools import partial

import numpy as np
import pytest

import knightfast as kf
from knightfast import cli


def command(*words, status=0):
    with redirect_stdout(io.StringIO()) as out:
        assert cli.main(list(map(str, words))) == status
    return out.getvalue()


@pytest.mark.parametrize(
    ("suffix", "options"), [("csv", {"fmt": "%d", "delimiter": ","}), ("txt", {"fmt": "%7d"})]
)
def test_writing(score, tmp_path, suffix, options):
    ours, theirs = tmp_path / f"ours.{suffix}", tmp_path / f"theirs.{suffix}"
    grid = kf.tour(2000).grid
    times = score.time(
        lambda: kf.tour(2000).save(ours), partial(np.savetxt, theirs, grid, **options)
    )
    assert ours.read_text("utf-8").split() == theirs.read_text("utf-8").split()
    score.faster(
        "files", f"Writing 2000×2000 as `.{suffix}`", times[0], "`np.savetxt`", times[1], 8
    )


def test_verifying_a_csv(score, tmp_path):
    kf.tour(2000).save(path := tmp_path / "t.csv")
    load = partial(np.loadtxt, path, np.int32, delimiter=",")
    ours, theirs = score.time(partial(command, "verify", path), load)
    score.relative("files", "`verify` on that CSV", ours, "`np.loadtxt` to int32", theirs, 2)


def test_verifying_a_mapped_array(score, tmp_path):
    kf.tour(12000).save(path := tmp_path / "t.npy")
    peak = score.peak(partial(command, "verify", path))
    path.unlink()
    score.record("memory", "`verify` on a 12000×12000 `.npy`", peak / 1e6, " MB", at_most=100)


def test_verifying_json(score, tmp_path):
    kf.tour(3000).save(path := tmp_path / "t.json")
    share = score.peak(partial(command, "verify", path)) / path.stat().st_size
    score.record("memory", "`verify` on a 3000×3000 JSON", share, "× the file", at_most=4)


def test_a_false_claim(score, tmp_path):
    board = {"shape": [30000, 30000], "blocked": [[1, 1]]}
    claim = {"format_version": 1, "kind": "tour", "board": board, "squares": [[0, 0]]}
    (false := tmp_path / "false.json").write_text(json.dumps(claim), "utf-8")
    kf.tour(8).save(true := tmp_path / "true.json")
    calls = partial(command, "verify", false, status=1), partial(command, "verify", true)
    ours, theirs = score.time(*calls)
    work = "`verify` on a JSON that from_files 30000×30000"
    score.relative("files", work, ours, "a tour of 8×8", theirs, 2)


@pytest.mark.parametrize("side", [8, 1000])
def test_moves(score, tmp_path, side):
    board, path = kf.Board(side), tmp_path / "cases.txt"
    pairs = np.random.default_rng(0).integers(side, size=(10**6, 2, 2)).tolist()
    path.write_text(
        "".join(f"{board.name(start)} {board.name(goal)}\n" for start, goal in pairs), "utf-8"
    )

    def loop():
        out = io.StringIO()
        for start, goal in map(str.split, path.read_text("utf-8").splitlines()):
            moves = kf.distance(board, start, goal)
            print(f"To get from {start} to {goal} takes {moves} knight moves.", file=out)
        return out.getvalue()

    ours = partial(command, "moves", path, "--board", side)
    assert ours() == loop()
    times = score.time(ours, loop, rounds=1)
    work = f"`moves`, 10⁶ lines on {side}×{side}"
    score.faster("files", work, times[0], "a loop over `distance`", times[1])
