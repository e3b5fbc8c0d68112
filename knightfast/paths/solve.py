"""From a query to its answer: the reductions that come before the engines, or stand in for them."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import parts
from .._core.geometry import Flat, Leaps
from .._core.squares import Square, off_board
from .._core.stopping import log
from .._kernels.paths.formula import measure
from ..errors import MAX_COORDINATE, check_storage
from . import engines, leapers, table
from .ends import Ends, as_array
from .engines import formula
from .query import NO_PATH, QUICKEST, Answer, MapQuery, Query, check_path, past_the_limit
from .regions import crop, is_stored

Named: TypeAlias = tuple[Answer, str]  # with its engine's name

_A_PAIR = 16  # squares of a search, that take as long as the knight's formula


def _on(
    part: Flat, corner: Square, query: Query[Flat], answer: Callable[[Query[Flat]], Named]
) -> Named:
    """The answer for one pair on another board, whose (0, 0) is at `corner` of the query's own."""
    start, goal = ((row - corner[0], col - corner[1]) for row, col in query.pair)
    found, engine = answer(Query(part, start, goal, query.strategy, True, query.traces))
    for squares in found.found, found.explored:
        if isinstance(squares, np.ndarray):
            for some in parts(squares.shape):
                squares[some] += corner
    return found, engine


def _in_windows(query: Query[Flat]) -> Named:
    """Search round two squares of a huge board, and widen that until no shorter path lies outside.

    A shortest path goes at most (width * leap)**2 past the two squares along a board. If it went
    farther, it would cross two lines alike, both going and returning, and could be cut short.
    """
    flat, (start, goal), longest = query.geometry, query.pair, query.geometry.leap[1]

    def search(margin: int) -> Named:
        log.debug("reduction window: %d squares round the ends", margin)
        return _on(*crop(flat, start, goal, margin), query, partial(table.answer, engines.SEARCHES))

    known = table.run(engines.FORMULAS, Query(flat, start, goal, QUICKEST, False))
    least = known[0].moves if known else leapers.edgeless_distance(flat.leap, start, goal)
    if least == NO_PATH:
        return Answer(NO_PATH), "lattice"
    check_path(flat, least)
    found = search(2 * leapers.stray(flat.leap))
    if found[0].moves == NO_PATH:
        width = min(flat.shape or [MAX_COORDINATE])
        return search(min((width * longest) ** 2 + longest, MAX_COORDINATE))
    return found if found[0].moves == least else search((found[0].moves + 1) * longest // 2)


def _within_the_limit(query: Query[Flat], moves: int) -> Named:
    """With no edges, a path that keeps to the limit on coordinates, if a shortest one can."""
    limit = MAX_COORDINATE
    kept = _on(query.geometry.on((2 * limit + 1, 2 * limit + 1)), (-limit, -limit), query, solve)
    if kept[0].moves != moves:
        raise past_the_limit()
    return kept


def _nearest_pair(flat: Flat, starts: Ends, goals: Ends) -> tuple[Square, Square]:
    """The nearest on an empty board. Pairs are asked by their bounds, while one may be nearer."""
    sources, targets = as_array(starts), as_array(goals)
    check_storage(len(sources) * len(targets), "pairing these starts and goals", "give fewer")
    least, best = None, (tuple(sources[0].tolist()), tuple(targets[0].tolist()))
    for rows, cols in parts((len(sources), len(targets)), size=1 << 16):
        every = np.broadcast_arrays(sources[rows, None], targets[cols])
        firsts, lasts = (ends.reshape(-1, 2) for ends in every)
        bounds = np.empty(len(firsts), np.int64)
        if formula.holds(flat):
            measure(*(flat.shape or (0, 0)), firsts, lasts, bounds)
        else:
            bounds = leapers.least_moves(flat.leap, *(lasts - firsts).T)
        hopeful = np.flatnonzero((bounds >= 0) & (bounds < min(least or 2**62, 2**62)))
        for at in hopeful[bounds[hopeful].argsort(kind="stable")]:
            if least is not None and int(bounds[at]) >= least:
                break
            pair = tuple(firsts[at].tolist()), tuple(lasts[at].tolist())
            if (moves := distance(flat, *pair)) >= 0 and (least is None or moves < least):
                least, best = moves, pair
    return best


def _needs_one_pair(query: Query[Flat]) -> bool:
    """If not, a search takes all the ends at once."""
    if type(query.starts) is type(query.goals) is tuple:
        return False
    flat, pairs = query.geometry, len(as_array(query.starts)) * len(as_array(query.goals))
    is_quick = query.strategy is QUICKEST and formula.holds(flat)
    return not is_stored(flat) or (is_quick and _A_PAIR * pairs < flat.free)


def _on_an_empty_board(query: Query[Flat]) -> Named:
    flat = query.geometry
    if _needs_one_pair(query):
        start, goal = _nearest_pair(flat, query.starts, query.goals)
        log.debug("reduction nearest pair: %s and %s", start, goal)
        query = Query(flat, start, goal, query.strategy, query.wants_squares, query.traces)
    named = table.run(engines.PATHS if is_stored(flat) else engines.FORMULAS, query)
    answer, engine = named or _in_windows(query)
    may_stray = flat.shape is None and query.wants_squares
    if may_stray and isinstance(answer.found, np.ndarray) and off_board(None, answer.found):
        return _within_the_limit(query, answer.moves)
    return answer, engine


def solve(query: Query[Leaps]) -> Named:
    if query.geometry.mask is None and isinstance(query.geometry, Flat):
        return _on_an_empty_board(cast("Query[Flat]", query))
    return table.answer(engines.ANY_BOARD, query)


def distance(geometry: Leaps, starts: Ends, goals: Ends) -> int:
    """The number of moves, or NO_PATH."""
    return solve(Query(geometry, starts, goals, QUICKEST, False))[0].moves


def distance_map(geometry: Leaps, starts: Ends, backward: bool = False) -> NDArray[np.int32]:
    return table.answer(engines.MAPS, MapQuery(geometry, starts, backward))[0]
