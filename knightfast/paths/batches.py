"""The engines for many distances. Each answers the pairs that it can, and leaves the rest."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from .._core.geometry import Geometry
from .._core.squares import Square
from .._core.stopping import Watch, run_tasks, unlimited
from .._kernels.paths import formula
from ..errors import MAX_SIDE, BoardTooLargeError
from . import leapers, search
from .formulas import suits_the_formula
from .query import NO_PATH, UNDECIDED, Query

_GROUP = 4  # pairs with one start or one goal, from which a map is considered
_SAMPLE = 3  # pairs that are answered first, to see what one costs
_A_SEARCH, _A_FORMULA = 100, 10_000  # what a pair costs at least, in squares of a map


@dataclass(slots=True)
class Batch:
    """Of bounded size."""

    geometry: Geometry
    starts: NDArray[np.int64]
    goals: NDArray[np.int64]
    moves: NDArray[np.int64]  # to be written; but for the knight's formula, it begins UNDECIDED
    threads: int
    distance: Callable[[Geometry, Square, Square, Watch], int]  # of one pair
    engine: str | None = None

    def __getitem__(self, some: slice | NDArray[np.intp]) -> "Batch":
        return replace(
            self, starts=self.starts[some], goals=self.goals[some], moves=self.moves[some]
        )


def _in_shares(batch: Batch, work: Callable[[Batch, Watch], object]) -> bool:
    """Ever smaller shares, so that threads finish together though pairs differ much in cost."""
    pairs, threads = len(batch.moves), batch.threads

    def shares() -> Iterator[Batch]:
        first = 0
        while first < pairs:
            size = 1 + (pairs - first) // (2 * threads)
            yield batch[first : first + size]
            first += size

    run_tasks(work, shares() if threads > 1 else [batch], threads, unlimited)
    return True


def by_formula(batch: Batch) -> bool:
    sides = batch.geometry.shape or (0, 0)
    return _in_shares(batch, lambda x, _: formula.measure(*sides, x.starts, x.goals, x.moves))


def by_lattice(batch: Batch) -> None:
    if batch.geometry.piece.b <= MAX_SIDE:  # a longer leap may overflow
        dr, dc = (batch.goals - batch.starts).T
        batch.moves[:] = np.where(
            leapers.in_reach(batch.geometry.piece, dr, dc), UNDECIDED, NO_PATH
        )


def _one_by_one(batch: Batch, watch: Watch) -> int:
    """Answer the pairs that are UNDECIDED, and return about how much work that was."""
    geometry, starts, goals, moves = batch.geometry, batch.starts, batch.goals, batch.moves
    work = 0
    if geometry.mask is None:
        undecided = np.flatnonzero(moves == UNDECIDED)
        dr, dc = (goals[undecided] - starts[undecided]).T
        singly = undecided[np.broadcast_to(suits_the_formula(geometry, dr, dc), undecided.shape)]
        for i in singly:
            watch()
            length = batch.distance(
                geometry, tuple(starts[i].tolist()), tuple(goals[i].tolist()), watch
            )
            if length >= 2**63:
                raise BoardTooLargeError("a distance does not fit in int64; use distance()")
            moves[i] = length
        work = _A_FORMULA * len(singly)
        if len(singly) == len(undecided):
            return work
    return work + search.searches(geometry).measure(starts, goals, moves, watch)


def by_pairs(batch: Batch) -> bool:
    return _in_shares(batch, _one_by_one)


def by_maps(batch: Batch) -> None:
    """Answer the pairs that share a start, or a goal, with enough others to pay for its map."""
    geometry, ends = batch.geometry, (batch.starts, batch.goals)
    if len(batch.moves) < _GROUP:
        return
    assert geometry.shape is not None
    area, undecided = (
        geometry.shape[0] * geometry.shape[1],
        np.flatnonzero(batch.moves == UNDECIDED),
    )
    keys = [x[undecided, 0] * geometry.shape[1] + x[undecided, 1] for x in ends]
    backward = len(np.unique(keys[1])) < len(np.unique(keys[0]))
    order = keys[backward].argsort(kind="stable")
    _, firsts, sizes = np.unique(keys[backward][order], return_index=True, return_counts=True)
    shared = undecided[order[np.repeat(sizes >= _GROUP, sizes)]]
    if not len(shared):
        return
    some = shared[(2 * np.arange(_SAMPLE) + 1) * len(shared) // (2 * _SAMPLE)]
    a_pair = _A_SEARCH + _one_by_one(sample := batch[some], unlimited) // _SAMPLE
    batch.moves[some] = sample.moves
    draw = search.map_by_tiles if search.suits_tiles(geometry) else search.map_by_squares

    def answer(group: int, watch: Watch) -> None:
        pairs = undecided[order[firsts[group] : firsts[group] + sizes[group]]]
        centre = tuple(ends[backward][pairs[0]].tolist())
        distances = draw(Query(geometry, centre, centre, watch=watch), backward)
        batch.moves[pairs] = distances[tuple(ends[not backward][pairs].T)]

    run_tasks(
        answer,
        np.flatnonzero(sizes >= max(_GROUP, area // a_pair)).tolist(),
        batch.threads,
        unlimited,
    )
