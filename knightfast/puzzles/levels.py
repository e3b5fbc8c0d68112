"""The levels, each of which is a set of rules. docs/puzzles.md states them."""

import numpy as np
from numpy.typing import NDArray

from .._core.geometry import Leaps
from .._kernels.graphs.rules import Rules
from ..errors import BoardTooLargeError
from ..tours.graph import Placement
from ..tours.question import Question

LEVELS = ("easy", "medium", "hard")
MOST_GRADED = 10_000  # squares. Time and memory grow as their square.


class Grader:
    """The rules, on one board. A clue is a number and a vertex of its graph."""

    def __init__(self, geometry: Leaps) -> None:
        if geometry.free > MOST_GRADED:
            raise BoardTooLargeError(
                f"a puzzle's level is found on up to {MOST_GRADED:,} squares, which is the limit"
            )
        self.placement = Placement(Question(geometry, None, None, False))

    def rules(self, clues: NDArray[np.int32], level: str) -> Rules:
        graph = self.placement.graph
        return Rules(graph.size, graph.moves, clues, LEVELS.index(level))

    def first_to_finish(
        self, clues: NDArray[np.int32], levels: tuple[str, ...] = LEVELS
    ) -> tuple[str, NDArray[np.int32]] | None:
        """The level, and the vertices of the solution."""
        for level in levels:
            if (order := self.rules(clues, level).finish()) is not None:
                return level, order
        return None
