import errno
import io
import json
import os
import shlex
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import knightfast as kf
from knightfast import cli
from knightfast.formats import grids, writing

from . import checker

COMMAND = [sys.executable, "-m", "knightfast"]
DATA = Path(__file__).parent / "data"
RING = "0 3 6\n5 * 1\n2 7 4\n"
INTERRUPTED = -signal.SIGINT if os.name == "posix" else 130
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


@pytest.fixture(autouse=True)
def buffered_output(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)


def piped(line, text):
    done = subprocess.run(
        [*COMMAND, *line.split()], input=text, capture_output=True, encoding="utf-8"
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_moves_solves_all_4096_pairs():
    names = {
        (8 - rank, col): f"{'abcdefgh'[col]}{rank}" for rank in range(1, 9) for col in range(8)
    }
    asked, expected = "", ""
    for start, one in names.items():
        distances = checker.distances(np.zeros((8, 8), bool), "knight", start)
        for goal, other in names.items():
            asked += f"{one} {other}\n"
            expected += f"To get from {one} to {other} takes {distances[goal]} knight moves.\n"
    assert piped("moves", asked) == expected


@pytest.mark.parametrize(
    "text",
    [
        "e2 e4\nb1 c3",
        "\ufeffE2 E4 \r\n\r\nB1\tc3\r\n",
        "Test 1\ne2 e4\nb1 c3",
        "2\ne2,e4\nb1, c3\n",
        'Start,Goal\n"e2";"e4"\n,\nb1;c3;\n',
        "Knight moves, round 2 of 2026\n2\ne2 e4\nb1 c3\n",
    ],
)
def test_moves_reads_files_as_people_save_them(run, text):
    assert run("moves in.txt", text) == (
        "To get from e2 to e4 takes 2 knight moves.\nTo get from b1 to c3 takes 1 knight moves.\n"
    )


def test_tour_reads_its_start_and_prints_only_the_grid():
    grid = kf.tour(8, start=(0, 0)).grid
    expected = "".join("".join(f"{n:3d}" for n in row) + "\n" for row in grid)
    assert piped("tour 8 --start -", "0 0\n") == expected


def test_json_can_be_piped_to_verify():
    assert (
        piped("verify -", piped("tour 5 --format json", ""))
        == "valid open tour of 5x5, 25 squares\n"
    )


@pytest.mark.skipif(sys.platform != "linux", reason="needs a shell and /dev/full")
@pytest.mark.parametrize("line", ["tour 8 >/dev/full", "tour 8 >&-", "moves <&-"])
def test_broken_standard_streams(line):
    done = subprocess.run(f"{shlex.join(COMMAND)} {line}", shell=True, capture_output=True)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)


def test_count(run, capsys):
    assert run("count 6x8 --closed --workers 2 --max-memory 0.5GiB --timeout 99") == "55488142\n"
    huge = run("count 3x30000 --closed --piece 0,1")  # more digits than Python prints unasked
    assert len(huge) == 4517 and int(huge[-10:]) == pow(2, 14999, 10**9)
    assert cli.main(["count", "3x16", "--closed", "--max-memory", "1k"]) == 0
    out, err = capsys.readouterr()
    assert out == "15424\n" and err.startswith("knightfast: counting by") and err.count("\n") == 1


def test_printed_results(run):
    assert run("path 8 b1 5,2") == "b1 c3\n"
    assert run("path 8 b1 c3 --format csv") == "7,1\n5,2\n"
    assert run("map in.txt a1", "...\n...\n..#\n") == "  2  1  4\n  5 -1  1\n  0  3  *\n"
    assert run("count 5x6 --closed") == "8\n" and run("count 4") == "0\n"
    assert run("count 2X3 --piece 0,1 --start a1") == "3\n"
    assert run("tour in.txt --start a3 --end b1", "...\n.#.\n...").split() == RING.split()
    assert run("tour 9 --seed 4 --end 0,0") == f"{kf.tour(9, seed=4, end=(0, 0))}\n"


def test_counting_from_one(run):
    assert run("path 8 8,2 6,3 --one-based --format csv") == "8,2\n6,3\n"
    assert run("path 8 b1 c3 --one-based --format json") == run("path 8 b1 c3 --format json")
    assert run("map 3 3,1 --one-based") == run("map 3 a1")
    assert run("path inf 0,0 -1,2 --one-based") == "0,0 -1,2\n"
    assert run("path 8 --piece 1,3 1,1 --one-based 2,4") == "a8 d7\n"
    line = "tour in.txt --prefix '1,1 2,3' --one-based"
    assert run(f"{line} --format csv", "...\n.#.\n...") == "1,4,7\n6,-1,2\n3,8,5\n"
    assert run(line) == "  1  4  7\n  6  *  2\n  3  8  5\n"
    for name in "t.npy", "t.json", "t.svg":
        run(f"{line} -o {name}")
    tour = kf.read_tour("t.json")
    assert (np.load("t.npy") == tour.grid).all() and Path("t.svg").read_text("utf-8") == tour.svg(
        first=1
    )
    assert "valid closed" in run("verify t.npy --one-based --board in.txt")
    assert "(0, 9) is off" in run("path 8 0,9 1,1 --one-based", status=2)
    assert "step 2 is illegal" in run("tour 8 --prefix a1,a2 --one-based", status=1)
    assert run("tour 10 --one-based").split("\n")[0].startswith("   1 ")


def test_conditions(run):
    assert run("count 6 --closed --symmetry half-turn") == "78\n"
    assert run("count 6 --limit 3 --prefix 'a1 -> b3'") == "3\n"
    tour = kf.tour(6, closed=True, symmetry="quarter-turn")
    assert run("tour 6 --closed --symmetry quarter-turn") == f"{tour}\n"
    longest = kf.longest_tour(3).tour
    assert run("tour 3 --longest", note="8 squares, 1 skipped (b2); the proved bound is 8") == (
        f"{longest}\n"
    )
    run("tour 6 --style line --animate 2 -o t.svg")
    assert Path("t.svg").read_text("utf-8") == kf.tour(6).svg(style="line", animate=2)


def test_marks_costs_and_traces(run):
    assert run("path in.txt", "S..\n..E\n.G.") in ("a3 c2\n", "a3 b1\n")
    assert run("path in.txt c1", "K..\n..#\n...") == "a3 b1 c3 a2 c1\n"
    assert run("map in.txt") == run("map in.txt a3")
    Path("costs.csv").write_text("1,1,1\n1,1,9\n1,0.5,1", "utf-8")
    assert run("path 3 a3 c1 --costs costs.csv", note="costs 3.5") == "a3 b1 c3 a2 c1\n"
    assert run("map in.txt --costs costs.csv") == "   0 4.5 1.5\n 2.5 inf   *\n 5.5 0.5 3.5\n"
    expected = kf.cost_map(np.loadtxt("costs.csv", delimiter=","), "a3")
    run("map 3 a3 --costs costs.csv -o m.npy")
    assert (np.load("m.npy") == expected).all()
    costs = json.loads(run("map 3 a3 --costs costs.csv --format json"))["costs"]
    assert (np.nan_to_num(np.array(costs, float), nan=np.inf) == expected).all()
    traced = json.loads(run("path 8 a1 h8 --method bfs --trace --format json", note="explored"))
    path = kf.shortest_path(8, "a1", "h8", method="bfs", trace=True)
    assert traced["explored"] == path.explored.tolist()
    assert run("moves in.txt --board inf --bare", "0 0 -1 -1\n-9 0 -9 1") == "2\n3\n"


def test_save_writes_what_the_command_does(run):
    results = {"tour 6": kf.tour(6), "path 8 a1 h8": kf.shortest_path(8, "a1", "h8")}
    for command, result in results.items():
        for suffix in ".txt", ".csv", ".json", ".npy", ".svg":
            run(f"{command} -o a{suffix}")
            result.save(Path(f"b{suffix}"))
            assert Path(f"a{suffix}").read_bytes() == Path(f"b{suffix}").read_bytes()
    far = kf.shortest_path(None, (-(2**60), 5), (9 - 2**60, -3))
    far.save("far.txt")
    assert (np.loadtxt("far.txt", np.int64) == far.squares).all()


@pytest.mark.parametrize("chunk_size", [1 << 16, 4])
def test_saved_tours_load_and_verify(run, monkeypatch, chunk_size):
    monkeypatch.setattr(grids, "_CHUNK", chunk_size)  # 4 splits every row
    board = kf.Board(7, blocked=["d4"])
    tour = kf.tour(board, closed=True)
    text = "\n".join("".join(".#"[x] for x in row) for row in board.blocked.tolist())
    for name in "t.txt", "t.CSV", "t.npy", "t.json":
        assert run(f"tour in.txt --closed -o {name}", text) == ""
        assert (
            run(f"verify {name} --holes") == "valid closed tour of 7x7, 48 squares, with 1 hole\n"
        )
    for grid in np.loadtxt("t.txt"), np.loadtxt("t.CSV", delimiter=","), np.load("t.npy"):
        assert (grid == tour.grid).all()
    assert json.loads(Path("t.json").read_text("utf-8")) == {
        "format_version": 1,
        "kind": "tour",
        "board": {"shape": [7, 7], "blocked": [[3, 3]]},
        "piece": "knight",
        "squares": tour.squares.tolist(),
    }
    assert run("tour in.txt --closed --format json") == Path("t.json").read_text("utf-8")
    assert run("tour in.txt --closed") == f"{tour}\n"


def test_files_of_format_version_1_open(run):
    for suffix in "json", "txt", "csv":
        piece = "" if suffix == "json" else "--piece camel"
        Path(f"t.{suffix}").write_bytes((DATA / f"camel-v1.{suffix}").read_bytes())
        verdict = run(f"verify t.{suffix} {piece} --holes")
        assert verdict == "valid closed tour of 8x8, 32 squares, with 32 holes, by the camel\n"


def test_saved_paths_and_maps(run):
    results = {
        "path 8 a1 h8": kf.shortest_path(8, "a1", "h8").squares,
        "map 3 a1": kf.distance_map(3, "a1"),
    }
    for command, expected in results.items():
        for name, load in ("r.txt", np.loadtxt), ("r.npy", np.load):
            run(f"{command} -o {name}")
            assert (load(name) == expected).all()
        assert list(json.loads(run(f"{command} --format json")).values())[-1] == expected.tolist()


@pytest.mark.parametrize("command", ["tour 6", "path 8 a1 h8", "map 8 a1", "map 300 a1"])
@pytest.mark.slow
def test_saved_pictures(run, command):
    run(f"{command} -o p.svg")
    assert Path("p.svg").read_bytes().startswith(b"<svg")
    pytest.importorskip("matplotlib")
    run(f"{command} -o p.png")
    assert Path("p.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "text",
    [
        "1,4,7\n6,-1,2\n3,8,5",
        "Tour of 3\n1,4,7\n6,-1,2\n3,8,5",
        "\ufeffA ring of 8\r\n\r\n0;3;6 \r\n5;*;1\r\n;;\r\n2;7;4\r\n",
        "a\tb\tc\n0\t3\t6\n5\t−1\t1\n2\t7\t4\n",
        "0.0e+00 3.000 6\n5 -1.0E+00 1\n2 7 4",
    ],
)
def test_verify_reads_other_programs_grids(run, text):
    assert (
        run("verify in.txt --holes", text) == "valid closed tour of 3x3, 8 squares, with 1 hole\n"
    )


@pytest.mark.parametrize(
    ("line", "text", "status", "words"),
    [
        ("tour 4", None, 1, "no knight's tour"),
        ("path 3 a1 b2", None, 1, "no sequence"),
        ("moves in.txt --board 3", "a1 b2", 1, "in.txt: line 1: no sequence"),
        ("verify in.txt", RING.replace("7", "6"), 1, "in.txt: step 6 is repeated"),
        ("verify in.txt --piece camel", RING, 1, "step 1 is illegal"),
        ("verify in.txt", RING.replace("7", "q"), 2, "in.txt: line 3: 'q'"),
        ("verify in.txt", RING.replace("3", "q"), 2, "in.txt: line 1: 'q'"),
        ("verify in.txt", RING.replace(" 7", ""), 2, "line 3: 2 cells"),
        ("verify in.txt", RING.encode("utf-16"), 2, "UTF-8"),
        ("verify in.txt", "", 2, "no rows"),
        ("verify absent.npy", None, 2, "absent.npy"),
        ("moves in.txt", "e2 e4\ne2 e9", 2, "in.txt: line 2: goal 'e9' is off"),
        ("moves in.txt", "e2e4e6\ne2 e4", 2, "line 1: expected two"),
        ("moves in.txt", "e2 to e4 please\ne2 e4", 2, "line 1: expected two"),
        ("moves in.txt", "e2 ee\ne2 e4", 2, "line 1: expected two"),
        ("moves in.txt", "6,4 4", 2, "line 1"),
        ("moves in.txt", "3\ne2 e4", 2, "announces 3"),
        ("tour in.txt", "...\n.o.", 2, "in.txt: line 2: 'o'"),
        ("tour inf", None, 2, "edges"),
        ("path inf e2 e4", None, 2, "no names"),
        ("path in.txt a1", "...\n...", 2, "GOAL"),
        ("path 3 a1 b3 --costs in.txt", "1 1 1\n1 . 1\n1 1 1", 2, "line 2"),
        ("path 3 a1 b3 --costs in.txt", "1 1 1\n1 -1 1\n1 1 1", 2, "line 2: -1 is not a cost"),
        ("path 4 a1 b3 --costs in.txt", "1 1 1\n1 1 1\n1 1 1", 2, "is 3x3, but the board is 4x4"),
        ("path 8 a1 b3 --costs in.txt --trace", None, 2, "--trace"),
        ("tour 3x4 --clues in.txt", "0 0 0 0\n0 9 0 0\n0 0 0 8", 2, "--one-based"),
        ("tour 8 --prefix 'a1 b'", None, 2, "--prefix"),
        ("tour 8 --longest --end a1", None, 2, "--end"),
        ("tour 8 --style line", None, 2, ".svg"),
        ("tour 8 --animate 2 -o t.png", None, 2, ".svg"),
        ("tour eight", None, 2, "neither a size"),
        ("tour 0", None, 2, "at least 1"),
        ("tour 8 --start 9,9", None, 2, "off the 8x8"),
        ("tour 8 --piece rook", None, 2, "rook"),
        ("tour 8 --seed x", None, 2, "--seed"),
        ("tour 8 -o t.doc", None, 2, "suffix"),
        ("tour 8 -o t.csv --format json", None, 2, "disagrees"),
        ("tour 8 -o nowhere/t.csv", None, 2, "t.csv"),
        ("tour 1000000 --method warnsdorff", None, 2, "limit"),
        ("count 8 --max-memory lots", None, 2, "--max-memory"),
        ("count 8 --closed --timeout 0", None, 3, "undecided"),
        ("count 14x11", None, 2, "give a --limit, or --timeout inf"),
        ("", None, 2, "COMMAND"),
        ("tour 2000 --seed 1 --timeout 0", None, 3, "undecided"),
    ],
)
def test_a_failure_is_one_line_and_a_status(run, line, text, status, words):
    assert words in run(line, text, status)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"format_version": 3}', "newer"),
        ('{"format_version": 1, "kind": "path"}', "'path'"),
        ('{"format_version": 1, "kind": "tour"}', '"board"'),
        ("{\n oops", "line 2"),
        ("[[0, 1, 3], [2, 4]]", "2 cells"),
        pytest.param("[" * 100_000, "t.json", id="deep"),
        pytest.param(
            '{"format_version": 1, "kind": "tour", "board": {"shape": 3, "blocked": []},'
            f' "piece": "knight", "squares": {"[" * 40}0, 0{"]" * 40}}}',
            "nested",
            id="deep squares",
        ),
    ],
)
def test_bad_json(run, text, words):
    Path("t.json").write_text(text, "utf-8")
    assert words in run("verify t.json", status=2)


class Trap:
    def __reduce__(self):
        return os.mkdir, ("unpickled",)


def test_verify_never_unpickles(run):
    np.save("t.npy", np.array([[Trap()]], object), allow_pickle=True)
    assert "t.npy" in run("verify t.npy", status=2) and not Path("unpickled").exists()
    whole = io.BytesIO()
    np.save(whole, kf.tour(5).grid)
    slips = [(b"(5, 5)", b"(5, 5 "), (b"'<i4'", b"()   "), (b"'<i4'", b"[()] ")]
    for broken in b"", whole.getvalue()[:-8], *(whole.getvalue().replace(*x) for x in slips):
        Path("t.npy").write_bytes(broken)
        assert "t.npy" in run("verify t.npy", status=2)


def test_a_failed_run_leaves_the_file_as_it_was(run, monkeypatch):
    def write_some(record, kind, file, advance):
        file.write(b"half")
        raise KeyboardInterrupt

    run("tour 4 -o in.txt", "precious", status=1)
    monkeypatch.setattr(writing, "write", write_some)
    run("tour 8 -o in.txt", status=130)
    assert os.listdir() == ["in.txt"] and Path("in.txt").read_text("utf-8") == "precious"


@posix_only
@pytest.mark.parametrize("ending", ["pipe", "signal"])
def test_a_huge_tour_streams_and_ends_quietly(ending):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "tour", "1000000000"], **pipes) as process:
        first = [int(word) for word in process.stdout.read(19 * 50).split()]
        if ending == "signal":
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        ended = process.wait(), process.stderr.read()
    assert first == kf.tour(10**9).lazy_grid[0, :50].tolist()
    assert ended == (
        (0, b"") if ending == "pipe" else (-signal.SIGINT, b"knightfast: interrupted\n")
    )


@posix_only
@pytest.mark.parametrize("disabled", ["", "1"])
@pytest.mark.parametrize("line", ["tour 600", "count 5", "count 6"])
@pytest.mark.slow
def test_a_terminal_shows_progress(line, disabled, monkeypatch):
    import termios

    monkeypatch.setenv("TQDM_DISABLE", disabled)
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    subprocess.run([*COMMAND, *line.split()], stdout=subprocess.DEVNULL, stderr=theirs, check=True)
    os.write(theirs, b".")
    assert (b"/s]" in os.read(ours, 4096)) == (not disabled)
    os.close(ours)
    os.close(theirs)


def test_tqdm_is_imported_only_for_a_bar_that_shows(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "tqdm", None)
    assert run("count 5") == "1728\n" and run("tour 600 -o t.npy") == ""


@posix_only
@pytest.mark.parametrize(
    ("line", "status", "out"),
    [("count 5 2>&-", 0, b"1728\n"), ("tour 0 2>&-", 2, b""), ("tour 0 2</dev/null", 2, b"")],
)
def test_without_standard_error(line, status, out):
    done = subprocess.run(f"{shlex.join(COMMAND)} {line}", shell=True, capture_output=True)
    assert (done.returncode, done.stdout) == (status, out)


def test_an_internal_error_is_no_proof(run, monkeypatch):
    monkeypatch.setattr(kf.tours, "tour", lambda *_, **__: [][0])
    assert "internal error: IndexError" in run("tour 8", status=70)


@pytest.mark.parametrize(
    ("numpy", "status", "words"),
    [
        ("import signal; signal.raise_signal(signal.SIGINT)", INTERRUPTED, "interrupted"),
        ("raise OSError('bad install')", 70, "internal error: OSError: bad install"),
    ],
)
@pytest.mark.parametrize(
    "program", [["-m", "knightfast"], ["bin/knightfast"]], ids=["-m", "script"]
)
def test_failures_during_start_up(tmp_path, monkeypatch, numpy, status, words, program):
    (tmp_path / "numpy.py").write_text(numpy, "utf-8")
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "knightfast").write_text(
        "from knightfast.cli import main\nraise SystemExit(main())", "utf-8"
    )
    monkeypatch.setenv("PYTHONPATH", f"{tmp_path}{os.pathsep}{Path(kf.__file__).parent.parent}")
    line = [sys.executable, *program, "tour", "8"]
    done = subprocess.run(line, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (status, f"knightfast: {words}\n")


def test_other_programs_keep_their_handlers(run):
    code = "import knightfast, signal, sys; print(signal.getsignal(2), sys.excepthook)"
    assert subprocess.check_output([sys.executable, "-c", code]).count(b"built-in") == 2
    numbers = sorted(signal.valid_signals())
    before = list(map(signal.getsignal, numbers))
    run("tour 4", status=1)
    assert list(map(signal.getsignal, numbers)) == before
    with ThreadPoolExecutor() as pool:
        assert pool.submit(run, "count 4").result() == "0\n"


@posix_only
@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM", "SIGINT"])
def test_a_signal_leaves_no_draft(tmp_path, name):
    with subprocess.Popen([*COMMAND, "tour", "30000", "-o", tmp_path / "t.txt"]) as process:
        while process.poll() is None and not any(x.stat().st_size for x in tmp_path.iterdir()):
            time.sleep(0.01)
        process.send_signal(signal.Signals[name])
    assert (process.returncode, os.listdir(tmp_path)) == (-signal.Signals[name], [])


@posix_only
def test_a_fifo_is_written_to(run):
    os.mkfifo("t.csv")
    reader = os.open("t.csv", os.O_RDONLY | os.O_NONBLOCK)
    run("path 8 b1 c3 -o t.csv")
    assert os.read(reader, 99) == b"7,1\n5,2\n" and Path("t.csv").is_fifo()
    os.close(reader)


@pytest.mark.parametrize(("platform", "status"), [("win32", 0), ("linux", 2)])
def test_a_closed_pipe_on_windows(run, monkeypatch, platform, status):
    def write(text):
        raise OSError(errno.EINVAL, "Invalid argument")

    with monkeypatch.context() as patch:
        patch.setattr(sys.stdout, "write", write)
        patch.setattr(sys, "platform", platform)
        run("tour 8", status=status)


def test_bench(run, monkeypatch):
    monkeypatch.setattr(cli.bench, "_RACES", [(*race[:2], 12) for race in cli.bench._RACES])
    monkeypatch.setattr(cli.bench, "_SECONDS", 0.01)
    assert len(run("bench").splitlines()) == 7
    for result in json.loads(run("bench --json"))["results"]:
        assert result["ratio"] == result["reference_seconds"] / result["compiled_seconds"]


def test_a_window_of_a_huge_tour(run):
    grid = kf.tour(10**6).lazy_grid
    for window, part in ("0:2,-3:", np.s_[:2, -3:]), ("-2:,5:8", np.s_[-2:, 5:8]):
        lines = run(f"tour 1000000 --window {window} --format csv").split()
        assert [list(map(int, line.split(","))) for line in lines] == grid[part].tolist()
    assert run("tour 1000000 --window 1:1,2:3 --one-based").split() == [
        str(x + 1) for x in grid[0, 1:3]
    ]
    assert run("tour in.txt --window 1:,1:", "...\n.#.\n...").split()[0] == "*"
    run("tour 1000000 --window :9,:9 -o corner.svg")
    assert f">{grid[8, 8]}<" in Path("corner.svg").read_text("utf-8")
    assert "JSON" in run("tour 8 --window :2,:2 --format json", status=2)
    assert "--window" in run("tour 8 --window 2", status=2)


@pytest.mark.parametrize("progress", [False, True])
def test_progress_from_python(tmp_path, capsys, monkeypatch, progress):
    monkeypatch.delenv("TQDM_DISABLE", raising=False)
    kf.tour(30).save(tmp_path / "t.csv", progress=progress)
    assert ("numbers" in capsys.readouterr().err) == progress
    assert kf.count_tours((5, 8), closed=True, progress=progress) == 44202
    assert ("counters" in capsys.readouterr().err) == progress
