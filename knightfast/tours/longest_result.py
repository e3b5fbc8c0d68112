"""The result of `longest_tour`."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import equal, frozen
from ..drawing import record_of
from ..formats.record import Record
from ..pickling import reduced
from ..saving import Saveable
from .result import Tour


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class LongestTour(Saveable):
    """A tour of as much of a board as was found. If `len(tour) == bound`, none is longer.

    Its pictures and files are those of its tour.
    """

    tour: Tour  # of the board with the skipped squares blocked
    skipped: NDArray[np.int32]  # a read-only (n, 2) array, in reading order
    bound: int  # a proved limit on the length
    _cut_off: int = 0  # of the skipped squares, those to which no moves lead from the tour

    def __post_init__(self) -> None:
        object.__setattr__(self, "skipped", frozen(self.skipped))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, LongestTour):
            return NotImplemented
        return (self.bound, self.tour) == (other.bound, other.tour) and equal(
            self.skipped, other.skipped
        )

    def __hash__(self) -> int:
        return hash((self.tour, self.bound))

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(LongestTour, self.tour, self.skipped, self.bound, self._cut_off)

    def __repr__(self) -> str:
        squares, skipped = len(self.tour), len(self.skipped)
        sizes = f"{squares:,} squares, {skipped:,} skipped, bound={self.bound:,}"
        return f"<LongestTour of {sizes}{reach_of(self)}>"

    def _record(self) -> Record:
        return record_of(self.tour)


def reach_of(found: LongestTour) -> str:
    """A clause on the skipped squares to which no moves lead from the tour, if there are any."""
    if not found._cut_off:
        return ""
    verb = "is" if found._cut_off == 1 else "are"
    return (
        f"; {found._cut_off:,} of the skipped {verb} out of its reach, since the board is in pieces"
    )
