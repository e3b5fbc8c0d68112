"""The quick way round holes, for the knight on a large board. It proves nothing."""

from ..._core.pieces import KNIGHT
from ..._kernels.tours.repair import Repair
from ..colours import with_random_start
from ..construct import pattern
from ..job import Job
from ..question import shape_of
from ..stored import Stored

_LEAST_SIDE = 10
LEAST_AREA = 32 * 32  # on smaller boards, merging loops is as quick
_SWEEPS = 8  # of stirring; after 6, more make a random tour no less like the constructed one


def applies(job: Job) -> bool:
    geometry = job.question.geometry
    return geometry.piece == KNIGHT and min(shape_of(geometry)) >= _LEAST_SIDE


def search(job: Job) -> Stored | None:
    """A random tour gets a random start, if that works at once."""
    padded, seed = job.padded, job.seed
    layout = padded.moves, padded.shape, padded.stride, padded.origin, padded.size
    drawn = [] if seed is None else with_random_start(job.question, seed, job.watch)
    for asked in *drawn, job.question:
        question, reverse = asked.simplified()
        repair = Repair(padded.free, padded.loose, *layout, seed or 0, job.watch)
        wanted = padded.given_ends(question), padded.required, question.closed
        sweeps, start = 0 if seed is None else _SWEEPS, padded.place(question.start)
        if repair.run(pattern(padded.shape), *wanted, sweeps, start, reverse):
            return Stored(padded.unpadded(repair.numbers), padded.size)
    return None
