"""What is asked of a path engine, checked once, and what comes back."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Final, Generic, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from .._core.geometry import Leaps
from .._core.squares import Square
from ..errors import MAX_COORDINATE, MAX_PATH_MOVES, BoardTooLargeError
from .ends import Ends

NO_PATH, UNDECIDED = -1, -2

View = TypeVar("View", bound=Leaps, covariant=True)
Found: TypeAlias = NDArray[np.int64] | int
"""A path's squares; or NO_PATH; or its number of moves, if the squares are not wanted."""


class Strategy(IntEnum):
    BREADTH_FIRST = 0
    TIGHTEST = 1  # A*, with the tightest bound that is known
    EUCLIDEAN = 2
    QUICKEST = 3  # whatever is


QUICKEST = Strategy.QUICKEST


class Query(Generic[View]):
    """It never changes. It is no tuple, since making one of those would slow a small call."""

    __slots__ = ("geometry", "goals", "starts", "strategy", "traces", "wants_squares")

    def __init__(
        self,
        geometry: View,
        starts: Ends,
        goals: Ends,
        strategy: Strategy = QUICKEST,
        wants_squares: bool = True,
        traces: bool = False,
    ) -> None:
        self.geometry: Final = geometry
        self.starts: Final = starts
        self.goals: Final = goals
        self.strategy: Final = strategy
        self.wants_squares: Final = wants_squares
        self.traces: Final = traces

    @property
    def pair(self) -> tuple[Square, Square]:
        """Its start and its goal, if it has only one of each."""
        assert isinstance(self.starts, tuple) and isinstance(self.goals, tuple)
        return self.starts, self.goals


class MapQuery(NamedTuple, Generic[View]):
    geometry: View
    starts: Ends
    backward: bool = False  # whether the map is of the ways to them


@dataclass(slots=True)
class Answer:
    found: Found  # or UNDECIDED, if the engine hands over after some work
    expanded: int = 0  # squares
    explored: NDArray[np.int64] | None = None  # those squares in order, if the query traces

    @property
    def moves(self) -> int:
        """Their number, or NO_PATH."""
        return self.found if isinstance(self.found, int) else len(self.found) - 1


def check_path(geometry: Leaps, moves: int) -> None:
    """Refuse a path that is too large to return."""
    if moves > MAX_PATH_MOVES:
        raise BoardTooLargeError(
            f"the path has {moves:,} moves or more, over the limit of {MAX_PATH_MOVES:,}; "
            "distance() gives its length, where a formula applies"
        )
    if moves and geometry.shape is None and geometry.piece.leaps[0][1] > MAX_COORDINATE:
        raise past_the_limit()


def past_the_limit() -> BoardTooLargeError:
    return BoardTooLargeError(
        "the path has a coordinate over the limit of 2**60; use distance() for its length"
    )
