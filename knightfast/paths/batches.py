"""Many distances at once: their engines, and the table of those."""

from collections.abc import Callable, Iterator
from math import prod
from typing import Generic, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import PART_SIZE, parts
from .._core.geometry import Flat, Leaps
from .._core.squares import Square
from .._core.stopping import check_time, run_tasks
from .._kernels.paths.formula import measure
from ..errors import MAX_SIDE, BoardTooLargeError
from . import leapers, solve
from .engines import astar, formula, lattice, leaper_formula, tiles
from .query import NO_PATH, QUICKEST, UNDECIDED, Query, View
from .regions import is_stored
from .table import Engine

Integers: TypeAlias = NDArray[np.int64]
Board = TypeVar("Board", bound=Leaps)

_LIST = 1 << 18  # pairs that are sorted into groups at a time
_GROUP = 4  # pairs with one start or one goal, from which a map is considered
_LEAST_ROW = 64  # of a table; shorter ones go into a list, which finds repeated rows too
_SAMPLE = 5  # pairs that are answered first, to see what one costs
_GOLDEN = 0.618034  # its multiples fall into no pattern that a batch may have
# Work is counted in squares of a distance map.
_A_SEARCH, _A_FORMULA = 100, 10_000  # what a pair costs at least
_A_MAP = 2000  # what a map costs beside its squares, and so does a query in Python
_AN_EXPANSION, _A_SLOW_EXPANSION = 8, 16  # by the tuned A*, and by the textbook's


class Batch(NamedTuple, Generic[View]):
    geometry: View
    starts: Integers  # (..., 2), as they were broadcast
    goals: Integers
    threads: int

    @property
    def shape(self) -> tuple[int, ...]:
        return self.starts.shape[:-1]


class _Pairs(NamedTuple):
    """A list of pairs, and an engine's own array of their distances so far."""

    starts: Integers
    goals: Integers
    moves: Integers

    def part(self, span: slice) -> "_Pairs":
        return _Pairs(self.starts[span], self.goals[span], self.moves[span])

    def ends(self, at: int) -> tuple[Square, Square]:
        return _square(self.starts[at]), _square(self.goals[at])


def _square(end: Integers) -> Square:
    return end.item(0), end.item(1)


def _in_lists(batch: Batch[Leaps], fill: Callable[[_Pairs], object], size: int) -> Integers:
    """The distances, which `fill` writes for so many pairs at a time."""
    moves = np.empty((*batch.shape, 1), np.int64)
    for part in parts(batch.shape, size):
        starts, goals = batch.starts[part].reshape(-1, 2), batch.goals[part].reshape(-1, 2)
        fill(_Pairs(starts, goals, moves[part].reshape(-1)))
    return moves.reshape(batch.shape)


def _in_shares(pairs: _Pairs, threads: int, fill: Callable[[_Pairs], object]) -> None:
    """The shares get ever smaller, so that threads finish together though pairs differ in cost."""

    def shares() -> Iterator[_Pairs]:
        first = 0
        while first < len(pairs.moves):
            size = 1 + (len(pairs.moves) - first) // (2 * threads)
            yield pairs.part(slice(first, first + size))
            first += size

    run_tasks(fill, shares() if threads > 1 else [pairs], threads)


def _begin(geometry: Leaps, pairs: _Pairs) -> None:
    """Mark each pair UNDECIDED, unless the piece can never cross its gap."""
    pairs.moves[:] = UNDECIDED
    if not (isinstance(geometry, Flat) and lattice.matters(geometry) and is_stored(geometry)):
        return
    if geometry.leap[1] <= MAX_SIDE:  # a longer leap may overflow
        down, across = (pairs.goals - pairs.starts).T
        pairs.moves[:] = np.where(leapers.in_reach(geometry.leap, down, across), UNDECIDED, NO_PATH)


def _fill_singly(geometry: Leaps, pairs: _Pairs, some: NDArray[np.intp]) -> int:
    """Ask for some pairs as `distance` does. It returns the squares expanded."""
    expanded = 0
    for at in some.tolist():
        check_time()
        answer, _ = solve.solve(Query(geometry, *pairs.ends(at), QUICKEST, False))
        if answer.moves >= 2**63:
            raise BoardTooLargeError("a distance does not fit in int64; use distance()")
        pairs.moves[at] = answer.moves
        expanded += answer.expanded
    return expanded


def _fill_by_kernels(flat: Flat, pairs: _Pairs) -> int:
    """Search for the undecided pairs as `distance` would, without Python. It returns the work."""
    pool = flat.derived(astar.searchers)
    searcher = pool.borrow()
    work = _AN_EXPANSION * searcher.measure(*pairs)
    pool.give_back(searcher)
    if tiles.fit(flat):
        tile_pool = flat.derived(tiles.searchers)
        tile_searcher = tile_pool.borrow()
        work += tile_searcher.measure(*pairs)
        tile_pool.give_back(tile_searcher)
    return work


def _fill_by_pairs(geometry: Leaps, pairs: _Pairs) -> int:
    """Answer the pairs that are undecided. It returns about how much work that was."""
    if isinstance(geometry, Flat) and geometry.mask is not None:
        return _fill_by_kernels(geometry, pairs)
    undecided = np.flatnonzero(pairs.moves == UNDECIDED)
    if not isinstance(geometry, Flat):
        return _A_MAP * len(undecided) + _A_SLOW_EXPANSION * _fill_singly(
            geometry, pairs, undecided
        )
    down, across = (pairs.goals[undecided] - pairs.starts[undecided]).T
    is_far = leaper_formula.is_worth_trying(geometry, down, across)
    far = undecided[np.broadcast_to(is_far, undecided.shape)]
    _fill_singly(geometry, pairs, far)
    searched = _fill_by_kernels(geometry, pairs) if len(far) < len(undecided) else 0
    return _A_FORMULA * len(far) + searched


def _pairs_a_map(
    geometry: Leaps, starts: Integers, goals: Integers, among: NDArray[np.intp] | range
) -> int:
    """How many pairs take as long as one map, going by a sample of those at some flat indices."""
    some = [among[int(k * _GOLDEN % 1 * len(among))] for k in range(1, 1 + _SAMPLE)]
    at = np.unravel_index(np.unique(some), starts.shape[:-1])
    sample = _Pairs(starts[at], goals[at], np.empty(len(at[0]), np.int64))
    _begin(geometry, sample)
    a_pair = _A_SEARCH + _fill_by_pairs(geometry, sample) // len(sample.moves)
    return max(_GROUP, (_A_MAP + prod(geometry.layout[0])) // a_pair)


def _fill_by_maps(geometry: Leaps, pairs: _Pairs, threads: int) -> None:
    """Answer the undecided pairs that share an end with enough others to pay for a map."""
    shape, ends = geometry.layout[0], (pairs.starts, pairs.goals)
    undecided = np.flatnonzero(pairs.moves == UNDECIDED)
    places = [end[:, 0] * shape[1] + end[:, 1] for end in ends]
    keys = [place[undecided].astype(np.min_scalar_type(prod(shape))) for place in places]
    backward = len(np.unique(keys[1])) < len(np.unique(keys[0]))
    order = keys[backward].argsort(kind="stable")
    _, firsts, sizes = np.unique(keys[backward][order], return_index=True, return_counts=True)
    shared = undecided[order[np.repeat(sizes >= _GROUP, sizes)]]

    def answer(group: int) -> None:
        members = undecided[order[firsts[group] : firsts[group] + sizes[group]]]
        distances = solve.distance_map(geometry, _square(ends[backward][members[0]]), backward)
        pairs.moves[members] = distances.take(places[not backward][members])

    if len(shared):
        groups = np.flatnonzero(sizes >= _pairs_a_map(geometry, *ends, shared))
        run_tasks(answer, groups.tolist(), threads)


def by_formula(batch: Batch[Flat]) -> Integers:
    sides = batch.geometry.shape or (0, 0)

    def fill(pairs: _Pairs) -> None:
        _in_shares(pairs, batch.threads, lambda share: measure(*sides, *share))

    return _in_lists(batch, fill, PART_SIZE)


def by_table(batch: Batch[Leaps]) -> Integers | None:
    """A map for each start, or each goal, if broadcasting repeats it enough to pay for that."""
    geometry, ends, shape = batch.geometry, (batch.starts, batch.goals), batch.shape
    repeated = [[axis for axis, step in enumerate(end.strides[:-1]) if step == 0] for end in ends]
    repeats = [prod(shape[axis] for axis in axes) for axes in repeated]
    if not (prod(shape) and _LEAST_ROW <= max(repeats) <= PART_SIZE):
        return None
    if max(repeats) < _pairs_a_map(geometry, *ends, range(prod(shape))):
        return None
    # The axes along which a map's centre is repeated go last, so that each map fills one row.
    backward, moves = repeats[1] > repeats[0], np.empty(shape, np.int64)
    axes, cols = repeated[backward], geometry.layout[0][1]
    last = range(len(shape) - len(axes), len(shape))
    centres = np.moveaxis(ends[backward], axes, last)
    others = np.moveaxis(ends[not backward], axes, last)
    rows = np.moveaxis(moves, axes, last)
    outer, first = rows.shape[: last.start], (0,) * len(axes)
    is_shared = not any(others.strides[: last.start])  # by every row, as in a table of all pairs
    shared = others[(0,) * len(outer)] @ (cols, 1)

    def answer(row: tuple[int, ...]) -> None:
        distances = solve.distance_map(geometry, _square(centres[row + first]), backward)
        rows[row] = distances.take(shared if is_shared else others[row] @ (cols, 1))
        check_time()

    run_tasks(answer, np.ndindex(outer), batch.threads)
    return moves


def by_pairs(batch: Batch[Leaps]) -> Integers:
    """Each pair as `distance` would answer it, but with a map for an end that many share."""
    geometry = batch.geometry

    def fill(pairs: _Pairs) -> None:
        _begin(geometry, pairs)
        if is_stored(geometry) and len(pairs.moves) >= _GROUP:
            _fill_by_maps(geometry, pairs, batch.threads)
        _in_shares(pairs, batch.threads, lambda share: _fill_by_pairs(geometry, share))

    return _in_lists(batch, fill, _LIST)


def _row(
    name: str,
    view: type[Board],
    run: Callable[[Batch[Board]], Integers | None],
    applies: Callable[[Batch[Board]], object] | None = None,
) -> Engine[Integers]:
    return Engine(name, view, run, applies)


BATCHES = [
    _row("formula", Flat, by_formula, lambda batch: formula.holds(batch.geometry)),
    _row("table", Leaps, by_table, lambda batch: is_stored(batch.geometry)),
    _row("pairs", Leaps, by_pairs),
]
