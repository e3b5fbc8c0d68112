"""The one place that chooses between a formula, a search of the board and a search of a part."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import parts
from .._core.geometry import Geometry
from .._core.pieces import KNIGHT, eight_moves, moves_on
from .._core.squares import Square, off_board
from .._core.stopping import Watch, unlimited
from .._kernels.paths import formula, nearby
from ..errors import MAX_COORDINATE, MAX_PATH_MOVES, BoardTooLargeError, check_storage
from . import leapers
from .ends import Ends, as_array
from .regions import approaches, crop, is_stored
from .search import NO_PATH, NOTHING, Found, Strategy, searches

_NEAR = 48  # rows and columns, within which a search is quicker than a short leap's formula


def knight_formula_holds(geometry: Geometry) -> bool:
    return geometry.mask is None and geometry.piece.a == 1 and geometry.piece.b == 2


def suits_the_formula(geometry: Geometry, dr: Any, dc: Any) -> Any:
    """Whether a leaper's formula is worth trying across a gap, or across each of many."""
    if geometry.mask is not None or not is_stored(geometry) or geometry.piece.b > 8:
        return geometry.mask is None
    return (abs(dr) > _NEAR) | (abs(dc) > _NEAR)


def _exact_distance(geometry: Geometry, start: Square, goal: Square) -> int | None:
    """The distance or NO_PATH, where a formula gives it."""
    if knight_formula_holds(geometry):
        return formula.distance(*(geometry.shape or (0, 0)), *start, *goal)
    if start == goal:
        return 0
    dr, dc = goal[0] - start[0], goal[1] - start[1]
    if not leapers.in_reach(geometry.piece, dr, dc):
        return NO_PATH
    if not suits_the_formula(geometry, dr, dc):
        return None
    if not moves_on(geometry.piece, geometry.shape):
        return NO_PATH
    if approaches(geometry, start, goal):
        return leapers.edgeless_distance(geometry.piece, start, goal)
    return None


def check_path(geometry: Geometry, moves: int) -> None:
    """Refuse a path that is too large to return."""
    if moves > MAX_PATH_MOVES:
        raise BoardTooLargeError(
            f"the path has {moves:,} moves or more, over the limit of {MAX_PATH_MOVES:,}; "
            "distance() gives its length, where a formula applies"
        )
    if moves and geometry.shape is None and geometry.piece.b > MAX_COORDINATE:
        raise past_the_limit()


def past_the_limit() -> BoardTooLargeError:
    return BoardTooLargeError(
        "the path has a coordinate over the limit of 2**60; use distance() for its length"
    )


def _shifted(found: Found, by: Square, watch: Watch) -> Found:
    for squares in found.squares, found.explored:
        if squares is not None:
            for part in parts(squares.shape, watch):
                squares[part] += by
    return found


def _search_huge(
    geometry: Geometry, start: Square, goal: Square, strategy: Strategy, watch: Watch, trace: bool
) -> Found:
    """Search round the two squares, and widen that until no shorter path can lie outside."""

    def search(margin: int) -> Found:
        part, (top, left) = crop(geometry, start, goal, margin)
        inner = [(row - top, col - left) for row, col in (start, goal)]
        return _shifted(
            searches(part).find(inner[0], inner[1], strategy, watch, trace), (top, left), watch
        )

    least = _exact_distance(geometry, start, goal)
    if least is None:
        least = leapers.edgeless_distance(geometry.piece, start, goal)
    if least == NO_PATH:
        return NOTHING
    check_path(geometry, least)
    found = search(2 * leapers.stray(geometry.piece))
    if found.squares is None:
        return search(MAX_COORDINATE)
    if len(found.squares) - 1 > least:
        return search(len(found.squares) * geometry.piece.b // 2)
    return found


def _formula_path(geometry: Geometry, start: Square, goal: Square, moves: int) -> NDArray[np.int64]:
    check_path(geometry, moves)
    if knight_formula_holds(geometry):
        return formula.path(*(geometry.shape or (0, 0)), *start, *goal)
    head, tail = approaches(geometry, start, goal) or ([start], [goal])
    squares = np.empty((moves + 1, 2), np.int64)
    squares[: len(head)], squares[-len(tail) :] = head, tail[::-1]
    leapers.edgeless_path(geometry.piece, head[-1], tail[-1], squares[len(head) - 1 :])
    return squares


def _within_the_limit(
    geometry: Geometry, start: Square, goal: Square, strategy: Strategy, watch: Watch, trace: bool
) -> Found:
    """With no edges, a path that keeps to the limit on coordinates, if a shortest one can."""
    found = _between(geometry, start, goal, strategy, watch, trace)
    if found.squares is None or off_board(None, found.squares) is None:
        return found
    limit = MAX_COORDINATE
    inner = [(row + limit, col + limit) for row, col in (start, goal)]
    walled = Geometry((2 * limit + 1, 2 * limit + 1), geometry.piece)
    kept = _between(walled, inner[0], inner[1], strategy, watch, trace)
    if kept.squares is None or len(kept.squares) > len(found.squares):
        raise past_the_limit()
    return _shifted(kept, (-limit, -limit), watch)


def _between(
    geometry: Geometry, start: Square, goal: Square, strategy: Strategy, watch: Watch, trace: bool
) -> Found:
    if (
        strategy == Strategy.QUICKEST
        and (moves := _exact_distance(geometry, start, goal)) is not None
    ):
        return (
            NOTHING if moves == NO_PATH else Found(_formula_path(geometry, start, goal, moves), 0)
        )
    if is_stored(geometry):
        return searches(geometry).find(start, goal, strategy, watch, trace)
    return _search_huge(geometry, start, goal, strategy, watch, trace)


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


def _paired(
    geometry: Geometry, starts: Ends, goals: Ends, strategy: Strategy
) -> tuple[Square, Square] | None:
    """The one pair that answers a query; or None, if a search should take all its ends at once."""
    if isinstance(starts, tuple) and isinstance(goals, tuple):
        return starts, goals
    is_quick = strategy == Strategy.QUICKEST and knight_formula_holds(geometry)
    pairs = len(as_array(starts)) * len(as_array(goals))
    if is_stored(geometry) and not (is_quick and 16 * pairs < geometry.free):
        return None
    return _nearest_pair(geometry, starts, goals)


def path(
    geometry: Geometry,
    starts: Ends,
    goals: Ends,
    strategy: Strategy,
    watch: Watch = unlimited,
    trace: bool = False,
) -> Found:
    is_search = (
        geometry.mask is not None and geometry.piece == KNIGHT
    )  # the usual case, decided early
    pair = None if is_search else _paired(geometry, starts, goals, strategy)
    if pair is None:
        return searches(geometry).find(starts, goals, strategy, watch, trace)
    return (_between if geometry.shape else _within_the_limit)(
        geometry, *pair, strategy, watch, trace
    )


def distance(geometry: Geometry, starts: Ends, goals: Ends, watch: Watch = unlimited) -> int:
    """The number of moves, or NO_PATH."""
    if pair := _paired(geometry, starts, goals, Strategy.QUICKEST):
        if (moves := _exact_distance(geometry, *pair)) is not None:
            return moves
        starts, goals = pair
    if pair and not is_stored(geometry):
        squares = _search_huge(geometry, *pair, Strategy.QUICKEST, watch, False).squares
    else:
        squares = searches(geometry).find(starts, goals, Strategy.QUICKEST, watch, False).squares
    return NO_PATH if squares is None else len(squares) - 1


def distance_map(geometry: Geometry, starts: Ends) -> NDArray[np.int32]:
    if geometry.shape is not None and knight_formula_holds(geometry) and isinstance(starts, tuple):
        return formula.distance_map(*geometry.shape, *starts)
    return searches(geometry).distance_map(starts, False, unlimited)


def within(geometry: Geometry, starts: Ends, moves: int) -> NDArray[np.int64]:
    def check_size(squares: int) -> None:
        check_storage(squares, "this list of squares", "allow fewer moves")

    sources, shape, piece = as_array(starts), geometry.shape, geometry.piece
    if shape is None:
        check_size(moves * moves)
        if int(abs(sources).max()) + moves * piece.b > MAX_COORDINATE:
            raise BoardTooLargeError("the squares have a coordinate over the limit of 2**60")
    elif geometry.mask is None and min(shape) >= 2 * (piece.a + piece.b):
        check_size(min(moves, shape[0] // piece.b) * min(moves, shape[1] // piece.b) // 4)
    if moves == 0:
        return sources.copy()
    mask = None if geometry.mask is None else geometry.mask.view(np.uint8)
    leaps = eight_moves(piece, shape)
    return nearby.within(sources, min(moves, 2**62), shape, mask, leaps, piece.lame, check_size)
