"""The result of `longest_tour`."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import equal
from ..pickling import reduced
from .result import Tour


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class LongestTour:
    """A tour of as much of a board as was found. If `len(tour) == bound`, none is longer."""

    tour: Tour  # of the board with the skipped squares blocked
    skipped: NDArray[np.int32]  # a read-only (n, 2) array, in reading order
    bound: int  # a proved limit on the length

    def __post_init__(self) -> None:
        self.skipped.setflags(write=False)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, LongestTour):
            return NotImplemented
        return (self.bound, self.tour) == (other.bound, other.tour) and equal(
            self.skipped, other.skipped
        )

    def __hash__(self) -> int:
        return hash((self.tour, self.bound))

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(LongestTour, self.tour, self.skipped, self.bound)

    def __repr__(self) -> str:
        squares, skipped = len(self.tour), len(self.skipped)
        return f"<LongestTour of {squares:,} squares, {skipped:,} skipped, bound={self.bound:,}>"

    def _repr_svg_(self) -> str:
        return self.tour.svg()
