"""Tours: the public functions, which check their arguments and hand on."""

from collections.abc import Iterable, Iterator

from .._core.arguments import (
    Integer,
    as_real,
    check_choice,
    check_flag,
    seed_word,
    show,
)
from .._core.progress import shown
from .._core.squares import SquareLike
from .._core.stopping import thread_count, time_limit
from ..board import BoardLike, as_board, board_of, geometry_of
from . import counting, engines, listing, longest, solve
from .conditions import CluesLike, MovesLike, with_conditions
from .engines.greedy import at_once
from .longest_result import LongestTour
from .question import ask
from .result import Tour

METHODS = tuple(engines.METHODS)
_NONE, _TIMEOUT = (), 60.0


def tour(
    board: BoardLike,
    *,
    start: SquareLike | None = None,
    end: SquareLike | None = None,
    closed: bool = False,
    prefix: Iterable[SquareLike] = (),
    clues: CluesLike | None = None,
    require: MovesLike = (),
    forbid: MovesLike = (),
    symmetry: str | None = None,
    method: str = "auto",
    seed: "Integer | None" = None,
    timeout: float | None = _TIMEOUT,
) -> Tour:
    """A tour that visits every free square once.

    Raises `NoTourError` if it is proved that there is none, and `TimeoutError` if a search is
    undecided after `timeout` seconds. With an integer `seed`, the tour is random.

    It must begin with the squares of `prefix`; have the move numbers of `clues`, a mapping from
    squares or a grid with -1 where unknown; make the moves of `require` and none of `forbid`, as
    pairs of squares; and keep its moves under a `symmetry`, "half-turn" or "quarter-turn".

    `method="auto"` constructs the knight's tours of empty rectangles in constant time, and
    searches otherwise. `method="warnsdorff"` is the classic rule, with backtracking.
    `method="construct"` never searches, and gives the same tour in every release.

    >>> t = tour(8, start="a1", end="h1")
    >>> len(t), t[0], t.index("h1")
    (64, (7, 0), 63)
    """
    board = as_board(board)
    geometry = geometry_of(board)
    is_bare = end is clues is symmetry is None and seed is None and type(closed) is bool
    is_bare = is_bare and prefix is require is forbid is _NONE and timeout is _TIMEOUT
    if is_bare and (found := at_once(geometry, start, closed, method)):
        return Tour(board, *found)
    question = ask(geometry, start, end, closed)
    check_choice(method, "method", METHODS)
    with time_limit(timeout):
        question = with_conditions(question, prefix, clues, require, forbid, symmetry)
        return Tour(board, *solve.find(question, method, seed_word(seed)))


def has_tour(
    board: BoardLike,
    *,
    start: SquareLike | None = None,
    end: SquareLike | None = None,
    closed: bool = False,
    prefix: Iterable[SquareLike] = (),
    clues: CluesLike | None = None,
    require: MovesLike = (),
    forbid: MovesLike = (),
    symmetry: str | None = None,
    timeout: float | None = 60.0,
) -> bool:
    """Whether there is such a tour. Raises `TimeoutError` if that stays undecided.

    >>> has_tour(7), has_tour(7, closed=True)
    (True, False)
    """
    question = ask(geometry_of(board), start, end, closed)
    with time_limit(timeout):
        return solve.exists(with_conditions(question, prefix, clues, require, forbid, symmetry))


def longest_tour(
    board: BoardLike,
    *,
    start: SquareLike | None = None,
    closed: bool = False,
    seed: "Integer | None" = None,
    timeout: float | None = 60.0,
) -> LongestTour:
    """The longest tour that a search finds, on a board that may have no full one.

    It stops at a proved bound, after a fixed amount of work, or at the timeout with the best so
    far. Raises `NoTourError` if `closed` and there is no loop, and `TimeoutError` if it has
    nothing yet. On up to 40 free squares, it is the longest that there is.

    >>> found = longest_tour(7, closed=True)
    >>> len(found.tour), len(found.skipped), found.bound
    (48, 1, 48)
    """
    question = ask(geometry_of(board), start, None, closed)
    with time_limit(timeout):
        found = longest.longest(question, seed_word(seed))
    toured = Tour(board_of(found.geometry), found.source, found.engine)
    return LongestTour(toured, found.skipped, found.bound, found.cut_off)


def all_tours(
    board: BoardLike,
    *,
    start: SquareLike | None = None,
    end: SquareLike | None = None,
    closed: bool = False,
    prefix: Iterable[SquareLike] = (),
    clues: CluesLike | None = None,
    require: MovesLike = (),
    forbid: MovesLike = (),
    symmetry: str | None = None,
) -> Iterator[Tour]:
    """Every such tour, lazily, in lexicographic order of their squares.

    With `closed=True` and no end, prefix or clue, each loop comes once: from the first free square,
    in its lexicographically smaller direction. Otherwise a tour and its reverse are two.

    >>> [t[-1] for t in all_tours((3, 4), start=(0, 0))]
    [(2, 3), (1, 0)]
    """
    board = as_board(board)
    question = ask(geometry_of(board), start, end, closed)
    question = with_conditions(question, prefix, clues, require, forbid, symmetry)
    return (Tour(board, *found) for found in listing.every(question))


def count_tours(
    board: BoardLike,
    *,
    start: SquareLike | None = None,
    end: SquareLike | None = None,
    closed: bool = False,
    prefix: Iterable[SquareLike] = (),
    clues: CluesLike | None = None,
    require: MovesLike = (),
    forbid: MovesLike = (),
    symmetry: str | None = None,
    timeout: float | None = None,
    workers: int = 1,
    limit: "Integer | None" = None,
    max_memory: float = counting.MAX_MEMORY,
    progress: bool = False,
) -> int:
    """How many tours `all_tours` yields, exactly; or `limit`, if that is fewer.

    The time and memory grow exponentially with the board's width. Where its tables would pass
    `max_memory` bytes, it warns with the estimate and backtracks, which takes far longer. With no
    `timeout` and no `limit`, it raises `BoardTooLargeError` if it would take over an hour by its
    own estimate; `timeout=math.inf` insists. With `progress`, a bar shows how it is going.

    >>> count_tours(5), count_tours(6, closed=True)
    (1728, 9862)
    """
    question = ask(geometry_of(board), start, end, closed)
    memory = as_real(max_memory, "max_memory", "a number of bytes")
    if not memory >= 0:
        raise ValueError(f"max_memory must be 0 bytes or more, not {show(max_memory)}")
    memory, threads = int(min(memory, 2**62)), thread_count(workers)
    most, must_end = counting.as_limit(limit), limit is timeout is None
    check_flag(progress, "progress")
    with time_limit(timeout), shown(bool(progress)):
        question = with_conditions(question, prefix, clues, require, forbid, symmetry)
        return counting.count(question, most, threads, memory, must_end)
