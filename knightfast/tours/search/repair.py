"""The quick way round holes, for the knight on a large board. It proves nothing."""

import numpy as np
from numpy.typing import NDArray

from ..._core.geometry import Geometry
from ..._core.pieces import KNIGHT
from ..._core.stopping import Watch
from ..._kernels.tours.repair import Repair
from ..padded import Padded
from ..question import Question, shape_of
from ..stored import Stored

_LEAST_SIDE, _LEAST_AREA = 10, 32 * 32  # on smaller boards, the general search is as quick
_SWEEPS = 8  # of stirring; after 6, more make a random tour no less like the constructed one


def suits(geometry: Geometry) -> bool:
    rows, cols = shape_of(geometry)
    return (
        geometry.piece == KNIGHT and min(rows, cols) >= _LEAST_SIDE and rows * cols >= _LEAST_AREA
    )


def search(
    asked: Question, padded: Padded, pattern: NDArray[np.uint8], seed: int | None, watch: Watch
) -> Stored | None:
    """A tour, for a question that the theorems allow; or None.

    `pattern` is the construction's, for a board of this shape.
    """
    question, reverse = asked.simplified()
    layout = padded.moves, padded.shape, padded.stride, padded.origin, padded.size
    repair = Repair(padded.free, padded.loose, *layout, seed or 0, watch)
    ends = [] if question.closed else [padded.place(square) for square in question.ends]
    sweeps = 0 if seed is None else _SWEEPS
    start = padded.place(question.start)
    if repair.run(pattern, ends, padded.required, question.closed, sweeps, start, reverse):
        return Stored(padded.unpadded(repair.numbers), padded.size)
    return None
