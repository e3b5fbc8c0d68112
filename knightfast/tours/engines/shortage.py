"""Where a board has too few moves, and the limit that this puts on a tour's length.

A *region* is a set of squares of one colour that cannot all be given two moves, whatever the rest
of the board does. Each square that a tour skips there saves two moves, and each free end one.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._core.arrays import parts
from ..._core.padded import Padded
from ..._kernels.tours import length_bounds
from ..._kernels.tours.loops import Loops


class Shortages(NamedTuple):
    table: NDArray[np.int64]  # a region's colour, lack of moves, size, and one of its places

    def worst(self, count: int) -> list[int]:
        """Squares of the smallest regions, which show the fault best."""
        smallest = sorted(self.table[:10_000, 2:].tolist())[:count]
        return sorted(place for _, place in smallest)

    def skips(self, colour: int) -> list[int]:
        """The fewest squares of a colour that a tour skips, if it has 0, 1 or 2 free ends there."""
        regions = lacking = odd = 0
        for rows, _ in parts(self.table.shape, size=1 << 16):
            lacks = [lack for its, lack in self.table[rows, :2].tolist() if its == colour]
            regions, lacking = regions + len(lacks), lacking + sum(lacks)
            odd += sum([lack % 2 for lack in lacks])
        skipped = (lacking + odd) // 2
        return [skipped, skipped - min(odd, 1), skipped - max(min(odd, 2), min(regions, 1))]

    def bound(self, squares: tuple[int, int], start: int | None, closed: bool) -> int:
        """The most squares that a tour can visit, given how many are of each colour.

        `start` is the colour of an open tour's given start, which the matching allowed one move.
        """
        most = [[count - skips for skips in self.skips(c)] for c, count in enumerate(squares)]
        if closed:
            return 2 * min(most[0][0], most[1][0])
        lengths = []
        for first in (0, 1) if start is None else (start,):
            mine, theirs, free_first = most[first], most[1 - first], start is None
            lengths.append(2 * min(mine[free_first], theirs[1]))  # it ends on the other colour
            lengths.append(2 * min(mine[free_first + 1], theirs[0] + 1) - 1)  # or on the same
        return max(lengths)


def shortages(loops: Loops, padded: Padded) -> Shortages:
    """`loops` must have as many moves as can be shared out."""
    arrays = padded.links, padded.dark, loops.used, loops.room
    return Shortages(length_bounds.regions(*arrays, padded.steps, padded.size))
