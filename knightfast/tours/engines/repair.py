"""The quick way round holes, for the knight on a large board. It proves nothing."""

from ..._core.pieces import KNIGHT
from ..._kernels.tours.repair import Repair
from ..colours import with_random_end
from ..construct import pattern
from ..job import FlatJob
from ..question import shape_of
from ..stored import Stored

_LEAST_SIDE = 10
_LEAST_AREA = 32 * 32  # on smaller boards, merging loops is as quick
_SWEEPS = 8  # of stirring; after 6, more make a random tour no less like the constructed one


def applies(job: FlatJob) -> bool:
    rows, cols = shape_of(job.flat)
    is_large = min(rows, cols) >= _LEAST_SIDE and rows * cols >= _LEAST_AREA
    return is_large and job.has_only_moves and job.flat.piece == KNIGHT


def search(job: FlatJob) -> Stored | None:
    """A random tour gets a random end, if that works at once."""
    padded, seed = job.padded(), job.seed
    layout = padded.moves, padded.shape, padded.stride, padded.origin, padded.size
    for question in filter(None, [with_random_end(job.flat, job.question, seed), job.question]):
        repair = Repair(padded.free, padded.loose, *layout, seed or 0)
        wanted = padded.given_ends(question), padded.required, question.closed
        sweeps, start = 0 if seed is None else _SWEEPS, padded.place(question.start)
        if repair.run(pattern(padded.shape), *wanted, sweeps, start):
            return Stored(padded.unpadded(repair.numbers), padded.size)
    return None
