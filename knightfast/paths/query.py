"""What is asked of a path engine, checked once, and what it notes on its way to the answer."""

from enum import IntEnum
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._core.geometry import Geometry
from .._core.stopping import Watch, unlimited
from ..errors import MAX_COORDINATE, MAX_PATH_MOVES, BoardTooLargeError
from .ends import Ends

NO_PATH, UNDECIDED = -1, -2

Found: TypeAlias = NDArray[np.int64] | int
"""A path's squares; or NO_PATH; or its number of moves, if the squares are not wanted."""


class Strategy(IntEnum):
    BREADTH_FIRST = 0
    TIGHTEST = 1  # A*, with the tightest bound that is known
    EUCLIDEAN = 2
    QUICKEST = 3  # whatever is


QUICKEST = Strategy.QUICKEST


class Query:
    __slots__ = (
        "backward",
        "engine",
        "expanded",
        "explored",
        "geometry",
        "goals",
        "starts",
        "strategy",
        "traces",
        "wants_squares",
        "watch",
    )

    def __init__(
        self,
        geometry: Geometry,
        starts: Ends,
        goals: Ends,
        strategy: Strategy = QUICKEST,
        wants_squares: bool = True,
        traces: bool = False,
        watch: Watch = unlimited,
        backward: bool = False,
    ) -> None:
        self.geometry, self.starts, self.goals, self.strategy = geometry, starts, goals, strategy
        self.wants_squares, self.traces, self.watch = wants_squares, traces, watch
        self.backward = backward  # whether a map is of the ways to its starts
        self.engine: str | None = None  # that answered
        self.expanded = 0  # squares
        self.explored: NDArray[np.int64] | None = None  # those squares in order, if it `traces`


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
