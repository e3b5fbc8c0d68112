"""From a query to its answer: the reductions that come before the engines, or stand in for them."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import parts
from .._core.geometry import Geometry
from .._core.squares import Square, off_board
from .._core.stopping import Watch, log, unlimited
from .._kernels.paths import formula
from ..errors import MAX_COORDINATE, check_storage
from . import engines, leapers
from .ends import Ends, as_array
from .formulas import knight_formula_holds
from .query import NO_PATH, QUICKEST, Found, Query, check_path, past_the_limit
from .regions import crop, is_stored

_A_PAIR = 16  # squares of a search, that take as long as the knight's formula


def _on(part: Geometry, corner: Square, query: Query, answer: Callable[[Query], Found]) -> Found:
    """Answer for one pair on another board, whose (0, 0) is at `corner` of the query's own."""
    start, goal = (
        (int(row) - corner[0], int(col) - corner[1]) for row, col in (query.starts, query.goals)
    )
    inner = Query(part, start, goal, query.strategy, True, query.traces, query.watch)
    found = answer(inner)
    for squares in found, inner.explored:
        if isinstance(squares, np.ndarray):
            for some in parts(squares.shape, query.watch):
                squares[some] += corner
    query.engine, query.expanded, query.explored = inner.engine, inner.expanded, inner.explored
    return found


def _in_windows(query: Query) -> Found:
    """Search round two squares of a huge board, and widen that until no shorter path lies outside.

    A shortest path goes at most (width * leap)**2 past the two squares along a board. If it went
    farther, it would cross two lines alike, both going and returning, and could be cut short.
    """
    geometry, start, goal, leap = query.geometry, query.starts, query.goals, query.geometry.piece.b
    assert isinstance(start, tuple) and isinstance(goal, tuple)

    def search(margin: int) -> Found:
        log.debug("reduction window: %d squares round the ends", margin)
        return _on(
            *crop(geometry, start, goal, margin), query, partial(engines.answer, engines.SEARCHES)
        )

    least = engines.run(engines.FORMULAS, Query(geometry, start, goal, QUICKEST, False))
    least = (
        leapers.edgeless_distance(geometry.piece, start, goal) if least is None else _moves(least)
    )
    if least == NO_PATH:
        return NO_PATH
    check_path(geometry, least)
    moves = _moves(found := search(2 * leapers.stray(geometry.piece)))
    if moves == NO_PATH:
        return search(
            min((min(geometry.shape or [MAX_COORDINATE]) * leap) ** 2 + leap, MAX_COORDINATE)
        )
    return found if moves == least else search((moves + 1) * leap // 2)


def _within_the_limit(query: Query, squares: NDArray[np.int64]) -> Found:
    """With no edges, a path that keeps to the limit on coordinates, if a shortest one can."""
    limit = MAX_COORDINATE
    walled = Geometry((2 * limit + 1, 2 * limit + 1), query.geometry.piece)
    if _moves(kept := _on(walled, (-limit, -limit), query, solve)) != len(squares) - 1:
        raise past_the_limit()
    return kept


def _nearest_pair(geometry: Geometry, starts: Ends, goals: Ends) -> tuple[Square, Square]:
    """On an empty board. Pairs are asked in order of a bound, for as long as one may be nearer."""
    sources, targets = as_array(starts), as_array(goals)
    check_storage(len(sources) * len(targets), "pairing these starts and goals", "give fewer")
    least, best = None, (tuple(sources[0].tolist()), tuple(targets[0].tolist()))
    for rows, cols in parts((len(sources), len(targets)), size=1 << 16):
        firsts, lasts = (
            x.reshape(-1, 2) for x in np.broadcast_arrays(sources[rows, None], targets[cols])
        )
        bounds = np.empty(len(firsts), np.int64)
        if knight_formula_holds(geometry):
            formula.measure(*(geometry.shape or (0, 0)), firsts, lasts, bounds)
        else:
            bounds = leapers.least_moves(geometry.piece, *(lasts - firsts).T)
        hopeful = np.flatnonzero((bounds >= 0) & (bounds < min(least or 2**62, 2**62)))
        for at in hopeful[bounds[hopeful].argsort(kind="stable")]:
            if least is not None and int(bounds[at]) >= least:
                break
            pair = tuple(firsts[at].tolist()), tuple(lasts[at].tolist())
            if (moves := distance(geometry, *pair)) >= 0 and (least is None or moves < least):
                least, best = moves, pair
    return best


def _needs_one_pair(query: Query) -> bool:
    """For an empty board. If not, a search takes all the ends at once."""
    if type(query.starts) is type(query.goals) is tuple:
        return False
    geometry, pairs = query.geometry, len(as_array(query.starts)) * len(as_array(query.goals))
    is_quick = query.strategy is QUICKEST and knight_formula_holds(geometry)
    return not is_stored(geometry) or (is_quick and _A_PAIR * pairs < geometry.free)


def solve(query: Query) -> Found:
    geometry = query.geometry
    if geometry.mask is None and _needs_one_pair(query):
        query.starts, query.goals = _nearest_pair(geometry, query.starts, query.goals)
        log.debug("reduction nearest pair: %s and %s", query.starts, query.goals)
    if (
        found := engines.run(engines.PATHS if is_stored(geometry) else engines.FORMULAS, query)
    ) is None:
        found = _in_windows(query)
    if (
        geometry.shape is None
        and query.wants_squares
        and not isinstance(found, int)
        and off_board(None, found)
    ):
        return _within_the_limit(query, found)
    return found


def _moves(found: Found) -> int:
    return found if isinstance(found, int) else len(found) - 1


def distance(geometry: Geometry, starts: Ends, goals: Ends, watch: Watch = unlimited) -> int:
    """The number of moves, or NO_PATH."""
    return _moves(solve(Query(geometry, starts, goals, QUICKEST, False, False, watch)))


def distance_map(
    geometry: Geometry, starts: Ends, backward: bool = False, watch: Watch = unlimited
) -> NDArray[np.int32]:
    return engines.answer(
        engines.MAPS, Query(geometry, starts, starts, watch=watch, backward=backward)
    )
