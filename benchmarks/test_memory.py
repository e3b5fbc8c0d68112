"""The most memory that a call holds at once. Kernels allocate through NumPy, so `tracemalloc` sees
all of it, including pages that are never touched.
"""

import tracemalloc

import pytest

import knightfast as kf
from knightfast.cli.workloads import far_apart, random_board

from . import boards
from .suite.files import command
from .suite.tours import from_mask


def peak(call):
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def searches(_):
    ends = far_apart(board := random_board(1000, 0.5))
    fresh = kf.Board.from_mask(board.blocked)
    return lambda: [kf.shortest_path(fresh, *ends, method=x) for x in ("auto", "astar", "bfs")]


def verifying(path):
    kf.tour(1000).save(path)
    return lambda: command("verify", path)


def loading(path):
    kf.tour(5000, closed=True).save(path)
    return lambda: ((tour := kf.read_tour(path)).grid, tour.closed)


# For each job: what makes its call from a folder, and a ceiling in bytes a square.
JOBS = {
    "A constructed tour's `.grid`": (lambda _: lambda: kf.tour(1000).grid, 4.5),
    "Warnsdorff's rule": (lambda _: lambda: kf.tour(1000, method="warnsdorff").grid, 5.5),
    "A closed tour, 5% holes": (lambda _: from_mask(boards.balanced_holes(1000), closed=True), 16),
    "Paths by every method": (searches, 8),
    "`read_tour` of a `.npy` file of 5000×5000, with `.grid`": (
        lambda folder: loading(folder / "t.npy"),
        5.5,
    ),
    "`verify` on a `.npy` file": (lambda folder: verifying(folder / "t.npy"), 4),
    "`verify` on a JSON file": (lambda folder: verifying(folder / "t.json"), 48),
}


@pytest.mark.parametrize("job", JOBS)
def test_memory(benchmark, tmp_path, job):
    make, ceiling = JOBS[job]
    benchmark.group = "Memory, 1000×1000 (timed under tracemalloc)"
    a_square = (
        benchmark.pedantic(peak, (make(tmp_path),)) / (5000 if "5000×5000" in job else 1000) ** 2
    )
    benchmark.extra_info.update(table="memory", job=job, bytes_a_square=a_square)
    assert a_square <= ceiling
