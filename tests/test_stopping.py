"""Timeouts and Ctrl-C. Nothing here is timed: benchmarks/test_stopping.py measures the delays."""

import _thread
import gc
import operator
import pickle
import signal
import subprocess
import sys
import threading
import traceback
import tracemalloc
from contextlib import contextmanager
from functools import partial

import numpy as np
import pytest

import knightfast as kf
from knightfast._core import arrays
from knightfast._core.stopping import run_tasks
from knightfast._kernels import watching
from knightfast._kernels.common.links import links, targets
from knightfast._kernels.graphs import building, rotations, strip
from knightfast._kernels.graphs.backtracking import Backtracker
from knightfast._kernels.graphs.beam import Beam
from knightfast._kernels.graphs.branch_and_bound import LongestSearch
from knightfast._kernels.graphs.exact import CycleSearch
from knightfast._kernels.graphs.order import Order, by_midpoint
from knightfast._kernels.graphs.rules import Rules
from knightfast._kernels.graphs.sweep import Sweep
from knightfast._kernels.graphs.trading import Trader
from knightfast._kernels.paths import bfs, calendar, formula, nearby, path_count
from knightfast._kernels.tours import length_bounds, numbering, survey
from knightfast._kernels.tours.local_search import Longest
from knightfast._kernels.tours.repair import Repair
from knightfast._kernels.tours.warnsdorff import Walker
from knightfast.board import geometry_of
from knightfast.cli.workloads import far_apart, random_board
from knightfast.paths import engines as path_engines
from knightfast.paths.terrain import parts_of
from knightfast.tours import solve
from knightfast.tours.construct import pattern
from knightfast.tours.engines import sat
from knightfast.tours.engines.route import Route
from knightfast.tours.job import job_for
from knightfast.tours.question import ask

from .tours.by_name import tour_by

pytestmark = pytest.mark.filterwarnings("ignore:counting by a sweep")

# Warnsdorff's rule cannot prove that this has no tour.
HOPELESS = {"board": (3, 101), "start": (0, 2), "end": (2, 2)}
# Nor can the SAT solver settle this, in minutes.
UNSOLVED = kf.Board(28, piece=(4, 7))


@pytest.fixture(autouse=True)
def no_collections():
    """Hypothesis runs Python at each collection, where a KeyboardInterrupt would be swallowed."""
    gc.disable()
    yield
    gc.enable()


@pytest.mark.parametrize(
    "call",
    [
        lambda: kf.tour(**HOPELESS, method="warnsdorff", timeout=0.05),
        lambda: kf.reference.tour(**HOPELESS, timeout=0.05),
        lambda: kf.tour(2000, seed=1, timeout=0),
        lambda: kf.has_tour(kf.Board(2000, piece="zebra"), timeout=0),
        lambda: kf.count_tours(8, timeout=0.05),
        lambda: kf.count_tours((6, 3000), closed=True, timeout=0.05),
        lambda: kf.count_tours(10, timeout=0.05, workers=2),
        lambda: kf.count_tours(30000, timeout=0),
        lambda: kf.has_tour(UNSOLVED, timeout=0.2),
        lambda: kf.count_tours(8, clues={"d4": 20}, timeout=0.05),
        lambda: kf.count_tours(12, closed=True, symmetry="half-turn", timeout=0.05),
        lambda: kf.reference.tour(20000, timeout=0),
    ],
)
def test_a_timeout_is_never_reported_as_none(call):
    with pytest.raises(TimeoutError, match="undecided"):
        call()


def interrupt(call):
    timer = threading.Timer(0.1, _thread.interrupt_main)
    before = set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        call()
    for thread in set(threading.enumerate()) - before:  # one may have been caught starting
        thread.join(timeout=5)
        assert not thread.is_alive()


@pytest.mark.parametrize(
    "call",
    [
        # The timeouts turn a Ctrl-C that is lost into a failure, and not a hang.
        lambda: kf.tour(**HOPELESS, method="warnsdorff", timeout=60),
        lambda: kf.tour(10000, seed=1, timeout=60),
        lambda: kf.count_tours(8, timeout=60),
        lambda: kf.count_tours(8, closed=True, workers=2, timeout=60),
        lambda: kf.count_tours(8, workers=2, max_memory=0, timeout=60),
        lambda: kf.count_tours(60, workers=2, timeout=60),
        lambda: kf.study.warnsdorff((4, 50), (0, 25), backtrack=True),
        lambda: kf.study.warnsdorff_lengths(500, ["a1"] * 9999, workers=2),
        lambda: kf.study.astar(5000, "a1", (0, 4999), heuristic="zero"),
    ],
)
def test_ctrl_c_stops_a_tour_search(call):
    interrupt(call)


def test_ctrl_c_works_through_the_solver_and_after_it(monkeypatch):
    """Left to itself, PySAT would take the signal, raise its own error and leave it blocked."""
    pytest.importorskip("pysat")
    run, turns = sat._shielded, []

    def signalled(call):
        turns.append(call)
        if len(turns) % 4 == 0:
            threading.Timer(0.005, signal.raise_signal, [signal.SIGINT]).start()
        return run(call)

    monkeypatch.setattr(sat, "_shielded", signalled)
    for _ in range(2):
        with pytest.raises(KeyboardInterrupt):
            kf.has_tour(UNSOLVED)
        turns.clear()
    with pytest.raises(KeyboardInterrupt):
        signal.raise_signal(signal.SIGINT)


def test_the_solvers_encoder_is_kept_off_the_main_thread(monkeypatch):
    """It takes SIGINT over there, as the solver does."""
    encoder = pytest.importorskip("pysat.card").CardEnc
    equals, threads = encoder.equals, set()

    def noted(*arguments, **options):
        threads.add(threading.current_thread())
        return equals(*arguments, **options)

    monkeypatch.setattr(encoder, "equals", noted)
    assert tour_by("sat", 8).engine == "sat"
    assert threads and threading.main_thread() not in threads


@pytest.mark.slow
def test_a_count_that_times_out_keeps_no_memory():
    """There are no collections here, so a cycle of references would hold its tables."""
    tracemalloc.start()
    try:
        with pytest.raises(TimeoutError):
            kf.count_tours((6, 3000), closed=True, workers=2, timeout=1.5)
        with pytest.raises(ZeroDivisionError):
            run_tasks(lambda size: len(_table := np.ones(size)) // 0, [10**6] * 4, 2)
        assert tracemalloc.get_traced_memory()[0] < 10**6
    finally:
        tracemalloc.stop()


@pytest.mark.slow
def test_a_thread_may_outlive_the_main_one():
    pytest.importorskip("pysat")
    code = """if True:
        import threading, knightfast as kf
        def work():
            threading.main_thread().join()
            print(kf.distances(kf.Board(9, blocked=["e5"]), "a1", ["a2", "b3"], workers=2))
            print(kf.has_tour(kf.Board(16, piece=(2, 5)), timeout=None))
        threading.Thread(target=work).start()
    """
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"[3", b"1]", b"False"]


@pytest.mark.parametrize("workers", [1, 2])
def test_a_board_stays_usable_after_ctrl_c(workers):
    board = random_board(600, 0.55)
    start, goal = far_apart(board)
    moves = kf.distance(board, start, goal)
    pairs = np.random.default_rng(0).choice(np.argwhere(~board.blocked), (2, 100_000))
    interrupt(lambda: kf.distances(board, *pairs, workers=workers))
    assert kf.distance(board, start, goal) == moves


def on_graph(board, closed):
    return job_for(ask(geometry_of(board), None, None, closed), None).on_graph()


@pytest.fixture(scope="module")
def kernel_calls():
    """Each calls one kernel directly, with work for a few polls."""
    question = ask(geometry_of(1200), None, None, True)
    job = job_for(question, None)
    padded, placement = job.padded(), job.placement()
    graph = placement.graph
    fresh, matched, merged = (padded.loops(question, 0) for _ in range(3))
    assert matched.match() and merged.match() and merged.merge(64)
    exact = partial(CycleSearch, graph.moves, graph.darks, graph.size, False, False, 0)
    loop = CycleSearch(graph.moves, graph.darks, graph.size, True, True, 0)
    walker = partial(Walker, padded.shape, None, padded.moves, padded.size)
    layout = padded.moves, padded.shape, padded.stride, padded.origin, padded.size
    repair = Repair(padded.free, padded.links, *layout, 0)
    factor = (
        padded.links,
        padded.dark,
        np.zeros_like(padded.free),
        2 * padded.free,
        padded.steps,
        padded.size,
    )
    route = Route(on_graph((30, 6), True).question)
    tour = kf.tour(1200)
    patchwork, vacant = tour._source._patchwork, np.full((1200, 1200), -1, np.int32)
    large = geometry_of(kf.Board(3000, blocked=[(5, 5)]))
    searcher, tiles = (x.searchers(large).new for x in (path_engines.astar, path_engines.tiles))
    corners = np.zeros((10**4, 2), np.int64), np.full((10**4, 2), 2999, np.int64)
    batch = *corners, np.full(10**4, -2, np.int64)
    terrain = np.random.default_rng(0).integers(1, 10, (600, 600))
    whole = path_engines.buckets.searchers(geometry_of(600), parts_of(terrain)[1]).new
    real = path_engines.calendar.searchers(geometry_of(600), parts_of(terrain / 7)[1]).new
    _, four_by_ten, dark = on_graph((4, 10), True).graph.as_words()
    torus = geometry_of(kf.Board(600, wrap="both"))
    around, fifty = np.arange(10**6, dtype=np.int32), on_graph(50, False).graph
    ring = 10**6, np.column_stack([around, np.roll(around, 1)]), np.empty((0, 2), np.int32)
    order = solve.search_graph(on_graph(50, False).question, 0).astype(np.int32)
    return {
        "links": partial(links, padded.free, padded.steps, padded.origin),
        "cramped": partial(survey.cramped, *np.zeros((2, 10**7), np.uint8)),
        "apart": partial(survey.apart, padded.links, padded.steps, padded.size),
        "edges": partial(building.edges, torus.layout, None, torus.free),
        "pruned": partial(building.pruned, *ring, ring[2], []),
        "arranged": partial(building.arranged, ring[0], ring[1].copy()),
        "renamed": partial(
            building.renamed, graph.points, vacant.copy(), np.arange(graph.size, dtype=np.int32)
        ),
        "match": fresh.match,
        "merge": partial(matched.merge, 1),
        "numbers": partial(merged.numbers, -1),
        "exact set-up": exact,
        "exact": partial(exact().run, 1, 1),
        "turn": partial(loop.impose_symmetry, placement.image(np.flip)),
        "guide": partial(loop.follow, np.arange(graph.size, dtype=np.int32)),
        "clues": partial(exact().number, np.zeros((1, 2), np.int32), 9, 2 * 10**6, None),
        "rotations": partial(walker().repair, (0, 0), None, 0, False),
        "backtracking": partial(walker().backtrack, (0, 0), None, 0, 0),
        "repair": partial(repair.begin, pattern(padded.shape), [], padded.required, True, 1),
        "longest": partial(Longest(*factor, -1, True, 0).run, padded.size, 10**7, 0, True),
        "regions": partial(
            length_bounds.regions, *factor[:2], matched.used, matched.room, *factor[4:]
        ),
        "parts": partial(
            length_bounds.components, padded.free, padded.links, *factor[4:], -1, True
        ),
        "twins": partial(length_bounds.twins, padded.links, padded.steps, -1),
        "squares at": partial(patchwork.squares_at, np.arange(10**5, dtype=np.int64)),
        "numbers at": partial(patchwork.numbers_at, *np.zeros((2, 10**5), np.int64)),
        "by midpoint": partial(by_midpoint, graph.moves, graph.points, 0),
        "order": partial(Order, graph.moves, graph.size, None),
        "anneal": partial(route.order(0).anneal, 10**6, 0),
        "plan": partial(Sweep(route.steps(route.order(0)).words, None, False).plan, 2**30),
        "follow": partial(strip.follow, graph.moves, bytearray(len(graph.moves)), graph.size, 0),
        "counting": partial(Backtracker([2**11 - 1] * 11, 2**11 - 1, 1, 2**11 - 1).count, 2**40),
        "branch and bound": partial(
            LongestSearch(four_by_ten, dark, True, 38, 40).run, 0, 2**40 - 2
        ),
        "squares": partial(patchwork.squares, 0, 2, 700_000),
        "sample": partial(patchwork.sample, np.empty((300, 300), np.int64), 0, 2, 0, 2),
        "window": partial(
            kf.tour(3000)._source._patchwork.window32,
            np.empty((3000, 3000), np.uint32),
            0,
            0,
        ),
        "list": partial(numbering.list_squares, tour.grid, np.full((len(tour), 2), -1, np.int32)),
        "number": partial(numbering.number_squares, tour.squares, vacant, -1),
        "check": partial(numbering.illegal_move, tour.squares, 1, 2),
        "formula's map": partial(formula.distance_map, 1200, 1200, 0, 0),
        "formula's path": partial(formula.path, 0, 0, 0, 0, 10**7, 0),
        "A*": partial(searcher().measure, *batch),
        "tiles": partial(tiles().measure, *corners, batch[2].copy()),
        "tiles' map": partial(tiles().fill_map, (0, 0), False, np.empty(3000**2, np.int32), 3000),
        "survey": partial(calendar.survey, np.ones(10**6), np.empty(10**6, np.uint8)),
        "buckets": partial(whole().find, (0, 0), (599, 599)),
        "buckets' map": partial(whole().into_map, (0, 0)),
        "costs": partial(real().find, (0, 0), (599, 599)),
        "costs' map": partial(real().into_map, (0, 0)),
        "nearby": partial(nearby.within, corners[0][:1], 99, None, None, padded.moves, False, int),
        "bfs": partial(bfs.Spreader(torus.layout, None, False).reach, (0, 0), 10**6),
        "bfs map": partial(bfs.Spreader(torus.layout, None, False).into_map, (0, 0), False),
        "targets": partial(targets, torus.layout, None),
        "any graph": partial(
            rotations.Rotator(*ring).walk, 0, around[:0], True, np.zeros(10**6), True, 0, 0
        ),
        "trading": partial(
            Trader(*ring, np.int32([[0, 10**6]]), around[:1], 1, True, 0).run, 2**62
        ),
        "rules": partial(Rules(*ring[:2], np.int32([[0, 0], [1, 1]]), 0).finish),
        "rubbing out": partial(Rules(fifty.size, fifty.moves, ring[2], 2).needed, order, 0),
        "beam": Beam(np.tile(np.int8([0, 1, 1, 1, 1, 1, 0, 0]), (10**5, 1)), True, False, 2).run,
        "ways": partial(path_count.count, (0, 0), (600, 0), 300, None, None, padded.moves, None),
    }


def test_every_kernel_polls(kernel_calls):
    """No Python runs between the signal and the kernel, so only the kernel's poll can raise."""
    for name, call in kernel_calls.items():
        with pytest.raises(KeyboardInterrupt) as caught:
            list(map(operator.call, [_thread.interrupt_main, call]))
        assert "poll_python" in traceback.extract_tb(caught.tb)[-1].name, name


@contextmanager
def running_out(polls):
    """The work within it must look at the time so often, and the last look raises."""
    left = iter(range(polls - 1, -1, -1))

    def check():
        if not next(left):
            raise TimeoutError

    token = watching.watch.set(check)
    try:
        with pytest.raises(TimeoutError):
            yield
    finally:
        watching.watch.reset(token)


def test_a_time_limit_ends_with_its_call():
    with pytest.raises(TimeoutError):
        kf.tour(2000, seed=1, timeout=0)
    tours = kf.all_tours(kf.Board(8, piece="king"))
    assert len(kf.tour(2000, timeout=0).squares) == 2000**2 and len(next(tours)) == 64


def test_a_hub_is_charged_for_all_its_edges():
    """The matching's searches pass a vertex with 15,000 edges, thousands of times."""
    board = kf.Board((3, 10000), blocked=[(0, 3343), (0, 6494), (1, 6190), (2, 4976)])
    graph = on_graph(board, False).graph
    with running_out(20):
        CycleSearch(graph.moves, graph.darks, graph.size, False, False, 0).run(0, 1)


@pytest.mark.parametrize(
    "board", [kf.Board(64, piece="zebra"), kf.Board(64, blocked=["d4", "d5"], piece=(0, 1))]
)
def test_set_up_is_watched(board, monkeypatch):
    """The kernels never poll on so small a board. These polls are from NumPy's passes."""
    monkeypatch.setattr(arrays, "PART_SIZE", 64)
    with running_out(2 * 63):
        solve.find(ask(geometry_of(board), None, None, True), "auto", None)


@pytest.mark.parametrize("size", [8, 24])
def test_results_do_not_depend_on_the_size_of_a_part(size, monkeypatch):
    def results():
        board = kf.Board.from_mask(random_board(30, 0.1).blocked)
        squares = np.argwhere(~board.blocked)[:60].reshape(3, 20, 2)
        tour = kf.tour(kf.Board((9, 30), blocked=["d4", "d5"]))
        grids = kf.distance_map(board, squares[0, 0]), kf.distances(board, squares, squares[0])
        checked = kf.Tour.from_grid(tour.grid + (tour.grid >= 0))
        listed = kf.Tour.from_squares(tour.board, tour.squares)
        copy = pickle.loads(pickle.dumps(board))
        return [hash(board), copy, checked, listed, *(grid.tolist() for grid in grids)]

    expected = results()
    monkeypatch.setattr(arrays, "PART_SIZE", size)
    assert results() == expected
