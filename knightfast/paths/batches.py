"""Many distances. Each pair goes as `choose.distance` sends it, unless a map is quicker."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core.geometry import Geometry
from .._core.stopping import Watch, run_tasks, unlimited
from .._kernels.paths import formula
from ..errors import MAX_SIDE, BoardTooLargeError
from . import choose, leapers
from .regions import is_stored
from .search import NO_PATH, UNDECIDED, searches

_GROUP = 4  # pairs with one start or one goal, from which a map is considered
_SAMPLE = 3  # pairs that are answered first, to see what one costs
_A_SEARCH, _A_FORMULA = 100, 10_000  # what a pair costs at least, in squares of a map


class Batch(NamedTuple):
    starts: NDArray[np.int64]
    goals: NDArray[np.int64]
    moves: NDArray[np.int64]  # to be written


def _one_by_one(geometry: Geometry, batch: Batch, watch: Watch) -> int:
    """Answer the pairs that are UNDECIDED, and return about how much work that was."""
    starts, goals, moves = batch
    undecided = np.flatnonzero(moves == UNDECIDED)
    dr, dc = (goals[undecided] - starts[undecided]).T
    singly = undecided[np.broadcast_to(choose.suits_the_formula(geometry, dr, dc), undecided.shape)]
    for i in singly:
        watch()
        length = choose.distance(
            geometry, tuple(starts[i].tolist()), tuple(goals[i].tolist()), watch
        )
        if length >= 2**63:
            raise BoardTooLargeError("a distance does not fit in int64; use distance()")
        moves[i] = length
    work = _A_SEARCH * len(undecided) + _A_FORMULA * len(singly)
    return work + (searches(geometry).measure(*batch, watch) if len(singly) < len(undecided) else 0)


def _by_maps(geometry: Geometry, batch: Batch, threads: int) -> None:
    """Answer the pairs that share a start, or a goal, with enough others to pay for its map."""
    assert geometry.shape is not None
    area, undecided = (
        geometry.shape[0] * geometry.shape[1],
        np.flatnonzero(batch.moves == UNDECIDED),
    )
    keys = [ends[undecided, 0] * geometry.shape[1] + ends[undecided, 1] for ends in batch[:2]]
    backward = len(np.unique(keys[1])) < len(np.unique(keys[0]))
    order = keys[backward].argsort(kind="stable")
    _, firsts, sizes = np.unique(keys[backward][order], return_index=True, return_counts=True)
    shared = undecided[order[np.repeat(sizes >= _GROUP, sizes)]]
    if not len(shared):
        return
    some = shared[(2 * np.arange(_SAMPLE) + 1) * len(shared) // (2 * _SAMPLE)]
    sample = Batch(batch.starts[some], batch.goals[some], batch.moves[some])
    a_pair = _one_by_one(geometry, sample, unlimited) // _SAMPLE
    batch.moves[some] = sample.moves

    def answer(group: int, watch: Watch) -> None:
        pairs = undecided[order[firsts[group] : firsts[group] + sizes[group]]]
        centre = tuple(batch[backward][pairs[0]].tolist())
        distances = searches(geometry).distance_map(centre, backward, watch)
        batch.moves[pairs] = distances[tuple(batch[not backward][pairs].T)]

    groups = np.flatnonzero(sizes >= max(_GROUP, area // a_pair)).tolist()
    run_tasks(answer, lambda _: groups, min(threads, max(len(groups), 1)), unlimited)


def _shares(pairs: int, threads: int) -> Iterator[slice]:
    """Ever smaller shares, so that threads finish together though pairs differ much in cost."""
    first = 0
    while first < pairs:
        size = pairs if threads == 1 else 1 + (pairs - first) // (2 * threads)
        yield slice(first, first + size)
        first += size


def measure(geometry: Geometry, batch: Batch, threads: int) -> None:
    """Write the distances of a batch of bounded size."""
    starts, goals, moves = batch
    if not choose.knight_formula_holds(geometry):
        moves[:] = UNDECIDED
        if is_stored(geometry) and geometry.piece.b <= MAX_SIDE:  # a longer leap may overflow
            dr, dc = (goals - starts).T
            moves[:] = np.where(leapers.in_reach(geometry.piece, dr, dc), UNDECIDED, NO_PATH)
        if is_stored(geometry) and len(moves) >= _GROUP:
            _by_maps(geometry, batch, threads)

    def work(part: slice, watch: Watch) -> None:
        share = Batch(starts[part], goals[part], moves[part])
        if choose.knight_formula_holds(geometry):
            formula.measure(*(geometry.shape or (0, 0)), *share)
        elif geometry.mask is not None:
            searches(geometry).measure(*share, watch)
        else:
            _one_by_one(geometry, share, watch)

    run_tasks(work, lambda _: _shares(len(moves), threads), threads, unlimited)
