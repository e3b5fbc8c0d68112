"""One walk by Warnsdorff's rule, where that is quicker than the construction."""

from logging import DEBUG

from ..._core.geometry import Flat, Leaps
from ..._core.pieces import KNIGHT
from ..._core.stopping import is_logging, log, time_limit
from ..._kernels.tours.warnsdorff import Walker
from ..job import FlatJob
from ..question import shape_of
from ..stored import Stored

_SOON_WALKED = 20 * 20  # squares up to which a walk is quicker than a construction that is cached
_WALKED = 320 * 320  # and up to which it is quicker than constructing for new ends
_NAMES = {"auto": "greedy", "warnsdorff": "warnsdorff"}  # of the engine, by method
_KNIGHT_MOVES = Flat(None, KNIGHT).eight_moves


def applies(job: FlatJob) -> bool:
    return job.size <= (_WALKED if job.question.start else _SOON_WALKED)


def search(job: FlatJob) -> Stored | None:
    """The walk on an empty board, from its first corner if no start is given. It has no timeout."""
    question, flat = job.question, job.flat
    start = question.start or (0, 0)
    with time_limit(None):
        walker = Walker(shape_of(flat), None, flat.eight_moves, job.size)
        if walker.repair(start, start if question.closed else question.end, 0, False):
            return Stored(walker.finish(), job.size)
    return None


def at_once(geometry: Leaps, start: object, closed: bool, method: str) -> tuple[Stored, str] | None:
    """The same walk on a small board, in less time than the table takes to choose it.

    None for any other question.
    """
    shape, size = geometry.shape, geometry.free
    name = _NAMES.get(method) if type(method) is str else None
    is_empty = geometry.mask is None and geometry.wrap is None
    if not (name and shape and size <= _SOON_WALKED and is_empty and geometry.piece is KNIGHT):
        return None
    first = (0, 0) if start is None else geometry.free_square(start, "start")
    if shape[0] < 5 or shape[1] < 5 or (size % 2 and (closed or sum(first) % 2)):
        return None
    grid = Walker(shape, None, _KNIGHT_MOVES, size).walk(first, closed)
    if grid is None:
        return None
    if is_logging(DEBUG):
        log.debug("engine %s: answered", name)
    return Stored(grid, size), name
