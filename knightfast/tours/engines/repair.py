"""The quick way round holes, for the knight on a large board. It proves nothing."""

from math import prod

import numpy as np
from numpy.typing import NDArray

from ..._core.pieces import KNIGHT
from ..._kernels.tours.repair import Repair
from ..colours import with_random_end
from ..construct import laid, pattern
from ..job import FlatJob
from ..question import shape_of
from ..stored import Stored

_LEAST_SIDE = 10
_LEAST_AREA = 32 * 32  # on smaller boards, merging loops is as quick
_LEAST_STRETCHED = 100 * 100  # on smaller boards, walking along the tour is as quick
_SWEEPS = 8  # of stirring; after 6, more make a random tour no less like the constructed one


def applies(job: FlatJob) -> bool:
    rows, cols = shape_of(job.flat)
    is_large = min(rows, cols) >= _LEAST_SIDE and rows * cols >= _LEAST_AREA
    return is_large and job.has_only_moves and job.flat.piece == KNIGHT


def _finished(job: FlatJob, repair: Repair, start: int) -> NDArray[np.int32] | None:
    padded = job.padded()
    area = prod(padded.shape)
    if job.seed is not None or area < _LEAST_STRETCHED or not repair.has_few_knots():
        return padded.unpadded(repair.numbers) if repair.finish(start) else None
    grid, tour = repair.numbers[:area].reshape(padded.shape), laid(padded.shape)
    tour.fill(grid, 0)
    ends = padded.place(tour.square(0)), padded.place(tour.square(area - 1))
    return grid if repair.finish_by_stretches(start, *ends) else None


def search(job: FlatJob) -> Stored | None:
    """A random tour gets a random end, if that works at once."""
    padded, seed = job.padded(), job.seed
    layout = padded.moves, padded.shape, padded.stride, padded.origin, padded.size
    for question in filter(None, [with_random_end(job.flat, job.question, seed), job.question]):
        repair = Repair(padded.free, padded.loose, *layout, seed or 0)
        wanted = padded.given_ends(question), padded.required, question.closed
        if repair.begin(pattern(padded.shape), *wanted, 0 if seed is None else _SWEEPS):
            grid = _finished(job, repair, padded.place(question.start))
            if grid is not None:
                return Stored(grid, padded.size)
    return None
