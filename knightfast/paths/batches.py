"""The engines for many distances. Each answers the pairs that it can, and leaves the rest."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from math import prod

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import PART_SIZE
from .._core.geometry import Geometry
from .._core.squares import Square
from .._core.stopping import Watch, run_tasks, unlimited
from .._kernels.paths import formula
from ..errors import MAX_SIDE, BoardTooLargeError
from . import general, leapers, search
from .formulas import suits_the_formula
from .query import NO_PATH, UNDECIDED, Query

_GROUP = 4  # pairs with one start or one goal, from which a map is considered
_LEAST_ROW = 64  # of a table; shorter ones go into a list, which finds repeated rows too
_SAMPLE = 5  # pairs that are answered first, to see what one costs
_A_SEARCH, _A_FORMULA = 100, 10_000  # what a pair costs at least, in squares of a map
_A_MAP = 2000  # and what a map costs, beside its squares
_AN_EXPANSION = 16  # on a general board
_GOLDEN = 0.618034  # its multiples fall into no pattern that a batch may have


@dataclass(slots=True)
class Batch:
    """A list of pairs, of bounded size; but `by_table` takes any number, on any axes."""

    geometry: Geometry
    starts: NDArray[np.int64]
    goals: NDArray[np.int64]
    moves: NDArray[np.int64]  # to be written; but for the knight's formula, it begins UNDECIDED
    threads: int
    distance: Callable[[Geometry, Square, Square, Watch], int]  # of one pair
    distance_map: Callable[[Geometry, Square, bool, Watch], NDArray[np.int32]]
    engine: str | None = None

    def __getitem__(self, some: slice | NDArray[np.intp]) -> "Batch":
        return replace(
            self, starts=self.starts[some], goals=self.goals[some], moves=self.moves[some]
        )

    def map_of(self, end: NDArray[np.int64], backward: bool, watch: Watch) -> NDArray[np.int32]:
        return self.distance_map(self.geometry, (end.item(0), end.item(1)), backward, watch)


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
    piece = batch.geometry.piece
    if piece.a + 1 != piece.b <= MAX_SIDE and not piece.general:  # a longer leap may overflow
        dr, dc = (batch.goals - batch.starts).T
        batch.moves[:] = np.where(
            leapers.in_reach(batch.geometry.piece, dr, dc), UNDECIDED, NO_PATH
        )


def _one_by_one(batch: Batch, watch: Watch) -> int:
    """Answer the pairs that are UNDECIDED, and return about how much work that was."""
    geometry, starts, goals, moves = batch.geometry, batch.starts, batch.goals, batch.moves
    work = 0
    if geometry.piece.general:
        for i in np.flatnonzero(moves == UNDECIDED):
            query = Query(
                geometry, tuple(starts[i].tolist()), tuple(goals[i].tolist()), watch=watch
            )
            found = general.by_astar(query)
            moves[i] = found if isinstance(found, int) else len(found) - 1
            work += _A_MAP + _AN_EXPANSION * query.expanded
            watch()
        return work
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


def _pairs_a_map(batch: Batch, among: NDArray[np.intp] | range) -> int:
    """How many pairs take as long as one map, going by a sample of those at some flat indices."""
    assert batch.geometry.shape is not None
    some = [among[int(k * _GOLDEN % 1 * len(among))] for k in range(1, 1 + _SAMPLE)]
    at = np.unravel_index(np.unique(some), batch.moves.shape)
    moves = np.full(len(at[0]), UNDECIDED, np.int64)
    sample = replace(batch, starts=batch.starts[at], goals=batch.goals[at], moves=moves)
    by_lattice(sample)
    a_pair = _A_SEARCH + _one_by_one(sample, unlimited) // len(moves)
    batch.moves[at] = moves
    return max(_GROUP, (_A_MAP + prod(batch.geometry.shape)) // a_pair)


def by_table(batch: Batch) -> bool | None:
    """Where broadcasting repeats each start, or each goal, enough to pay for its map."""
    geometry, ends, moves = batch.geometry, (batch.starts, batch.goals), batch.moves
    assert geometry.shape is not None
    repeated = [[k for k, step in enumerate(x.strides[:-1]) if step == 0] for x in ends]
    repeats = [prod(moves.shape[k] for k in axes) for axes in repeated]
    backward = repeats[1] > repeats[0]
    if not (moves.size and _LEAST_ROW <= max(repeats) <= PART_SIZE):
        return None
    if max(repeats) < _pairs_a_map(batch, range(moves.size)):
        return None
    axes, cols = repeated[backward], geometry.shape[1]
    last = range(moves.ndim - len(axes), moves.ndim)
    centres, others, rows = (
        np.moveaxis(x, axes, last) for x in (ends[backward], ends[not backward], moves)
    )
    outer, first = rows.shape[: last.start], (0,) * len(axes)
    is_shared = not any(others.strides[: last.start])  # by every row, as in a table of all pairs
    shared = others[(0,) * len(outer)] @ (cols, 1)

    def answer(row: tuple[int, ...], watch: Watch) -> None:
        distances = batch.map_of(centres[row + first], backward, watch)
        rows[row] = distances.take(shared if is_shared else others[row] @ (cols, 1))
        watch()

    run_tasks(answer, np.ndindex(outer), batch.threads, unlimited)
    return True


def by_maps(batch: Batch) -> None:
    """Likewise, for the pairs of a list that share a start or a goal."""
    geometry, ends = batch.geometry, (batch.starts, batch.goals)
    if len(batch.moves) < _GROUP:
        return
    assert geometry.shape is not None
    undecided = np.flatnonzero(batch.moves == UNDECIDED)
    places = [x[:, 0] * geometry.shape[1] + x[:, 1] for x in ends]
    keys = [x[undecided].astype(np.min_scalar_type(prod(geometry.shape))) for x in places]
    backward = len(np.unique(keys[1])) < len(np.unique(keys[0]))
    order = keys[backward].argsort(kind="stable")
    _, firsts, sizes = np.unique(keys[backward][order], return_index=True, return_counts=True)
    shared = undecided[order[np.repeat(sizes >= _GROUP, sizes)]]

    def answer(group: int, watch: Watch) -> None:
        pairs = undecided[order[firsts[group] : firsts[group] + sizes[group]]]
        distances = batch.map_of(ends[backward][pairs[0]], backward, watch)
        batch.moves[pairs] = distances.take(places[not backward][pairs])

    if len(shared):
        groups = np.flatnonzero(sizes >= _pairs_a_map(batch, shared))
        run_tasks(answer, groups.tolist(), batch.threads, unlimited)
