"""How long a call can go without hearing Ctrl-C or its timeout, in CPU time."""

import contextlib
import math
import pickle
import signal
import time
from functools import partial

import numpy as np
import pytest

import knightfast as kf
from knightfast.cli.workloads import random_board

pytestmark = [pytest.mark.everything, pytest.mark.filterwarnings("ignore:counting by a sweep")]
LIMIT, RUN, TIMEOUT = 1.0, 1.5, 0.3  # seconds
STRIP = kf.Board((3, 100000), blocked=[(0, 33432), (0, 64937), (1, 61898), (2, 49756)])
count = partial(kf.count_tours, timeout=math.inf)  # or most would be refused


def holed(side, piece="knight"):
    return kf.Board(side, blocked=[(9, 9), (side - 9, side - 8)], piece=piece)


# Each makes a call, whose arguments are built before the clock starts.
SEARCHES = {
    "a strip with holes": lambda: partial(kf.tour, STRIP),
    "the zebra on 20000×20000": lambda: partial(kf.tour, kf.Board(20000, piece="zebra")),
    "the zebra on 2000×2000": lambda: partial(kf.tour, kf.Board(2000, piece="zebra")),
    "holes in 20000×20000": lambda: partial(kf.has_tour, holed(20000)),
    "holes in 6000×6000": lambda: partial(kf.tour, holed(6000)),
    "a longest tour": lambda: partial(kf.longest_tour, random_board(2000, 0.3), closed=True),
    "seeded": lambda: partial(kf.tour, 20000, seed=1),
    "Warnsdorff": lambda: partial(kf.tour, 20000, method="warnsdorff"),
    "the reference": lambda: partial(kf.reference.tour, 4000),
    "the SAT solver": lambda: partial(kf.tour, kf.Board(28, piece=(4, 7))),
    "a symmetry": lambda: partial(kf.tour, 20000, closed=True, symmetry="half-turn"),
    "a long prefix": lambda: partial(kf.tour, 3000, prefix=kf.tour(3000)[: 10**6]),
    "far clues": lambda: partial(kf.tour, 2000, clues={(5, 5): 10**6, (900, 901): 2 * 10**6 + 1}),
    "a hard puzzle": lambda: partial(kf.make_puzzle, 50, level="hard"),
    "plain backtracking": lambda: partial(kf.study.backtrack, 20, (9, 9)),
    "a box": lambda: partial(kf.graphs.tour, kf.graphs.box((60, 60, 60)), closed=True),
    "counting with clues": lambda: partial(count, 40, clues={"d4": 20, "z9": 801}),
    "counting 8×8": lambda: partial(count, 8, closed=True),
    "counting 3×1000000": lambda: partial(count, (3, 10**6)),
    "counting 2000×2000": lambda: partial(count, 2000),
    "counting 9000×9000": lambda: partial(count, 9000),
    "counting 60×60 on two threads": lambda: partial(count, 60, workers=2),
    "counting 10×10 on two threads": lambda: partial(count, 10, workers=2),
}
OTHERS = {
    "a mask": lambda: partial(kf.Board.from_mask, np.broadcast_to(np.eye(1, 30000), (30000,) * 2)),
    "a board's hash": lambda: partial(hash, holed(30000)),
    "loading a board": lambda: partial(pickle.loads, pickle.dumps(holed(30000))),
    "a grid": lambda: partial(getattr, kf.tour((20, 2 * 10**7)), "grid"),
    "checking a grid": lambda: partial(kf.Tour.from_grid, kf.tour(10000).grid),
    "checking squares": lambda: partial(kf.Tour.from_squares, 10000, kf.tour(10000).squares),
    "a map": lambda: partial(kf.distance_map, holed(20000), (0, 0)),
    "the horse's map": lambda: partial(kf.distance_map, holed(20000, "horse"), (0, 0)),
    "a terrain": lambda: partial(kf.cost_map, np.broadcast_to(3, (12000, 12000)), (0, 0)),
    "a cheapest path": lambda: partial(
        kf.cheapest_path, np.broadcast_to(np.arange(8000) % 7 / 3, (8000, 8000)), (0, 0), (7999, 0)
    ),
    "the squares within reach": lambda: partial(kf.squares_within, None, (0, 0), 3000),
    "counting paths": lambda: partial(kf.count_shortest_paths, None, (0, 0), (50000, 1)),
    "a long path": lambda: partial(
        kf.shortest_path, kf.Board(None, piece="zebra"), (0, 0), (10**8, 0)
    ),
    "a batch on two threads": lambda: partial(
        kf.distances, holed(20000), np.broadcast_to(np.int8(0), (10**8, 2)), (19999, 5), workers=2
    ),
}


def longest_deafness(call):
    """A signal comes every 10 ms of CPU time, and its handler runs only where Ctrl-C's could."""
    heard = [time.process_time()]

    def handler(*_):
        heard.append(time.process_time())
        if heard[-1] - heard[0] > RUN:
            signal.setitimer(signal.ITIMER_PROF, 0)
            raise KeyboardInterrupt

    before = signal.signal(signal.SIGPROF, handler)
    signal.setitimer(signal.ITIMER_PROF, 0.01, 0.01)
    try:
        with contextlib.suppress(KeyboardInterrupt):
            call()
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)
    return float(np.diff([*heard, time.process_time()]).max())


def lateness(call):
    began = time.monotonic()
    with contextlib.suppress(TimeoutError):
        call(timeout=TIMEOUT)
    return time.monotonic() - began - TIMEOUT


def check_delay(benchmark, group, job, measure, call):
    benchmark.group = group
    delay = benchmark.pedantic(measure, (call,))
    benchmark.extra_info.update(table="stopping", job=job, delay=delay)
    assert delay < LIMIT


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer of CPU time")
@pytest.mark.parametrize("job", SEARCHES | OTHERS)
def test_ctrl_c(benchmark, job):
    check_delay(benchmark, "Ctrl-C", job, longest_deafness, (SEARCHES | OTHERS)[job]())


@pytest.mark.parametrize("job", SEARCHES)
def test_timeout(benchmark, job):
    check_delay(benchmark, "`timeout`", job, lateness, SEARCHES[job]())
