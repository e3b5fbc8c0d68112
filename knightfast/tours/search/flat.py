"""A tour of a general board that makes only one leap, and crosses no edge but perhaps to close."""

from ..._core.geometry import Geometry
from ..._core.pieces import KNIGHT, Piece
from ...errors import check_storage
from ..job import Job, Source, Turns
from ..question import Question, shape_of
from ..reductions import renumbered

_SLICES = 8


def _piece(job: Job) -> Piece | None:
    leaps = job.question.geometry.piece.leaps
    return KNIGHT if (1, 2) in leaps else Piece(*leaps[0]) if len(leaps) == 1 else None


def applies(job: Job) -> bool:
    piece, conditions = job.is_general and _piece(job), job.question.conditions
    if not piece or conditions.clues or job.size < 2:
        return False
    return all(piece.joins(*move) for move in conditions.required)


def search(job: Job) -> Turns[Source]:
    asked, piece = job.question, _piece(job)
    assert piece is not None
    geometry, (rows, cols) = asked.geometry, shape_of(asked.geometry)
    flat = Geometry(geometry.shape, piece, geometry.mask, job.watch)
    forbidden = frozenset(move for move in asked.conditions.forbidden if piece.joins(*move))
    question = asked._replace(
        geometry=flat, conditions=asked.conditions._replace(forbidden=forbidden)
    )
    if len(asked.ends) == 2:
        question = question._replace(closed=False)
    if found := (yield from job.attempt(question, _SLICES, job.seed)):
        return found
    # An odd board has no closed tour of its own, but a move across an edge can close an open one.
    ends = [
        x for x in ((rows - 1, 2), (2, cols - 1)) if flat.is_free(x) and geometry.joins((0, 0), x)
    ]
    if not (
        job.is_plain and job.size % 2 and ends and flat.is_free((0, 0)) and len(asked.ends) < 2
    ):
        return None
    loop = yield from job.attempt(Question(flat, (0, 0), ends[0], False), _SLICES, job.seed)
    if loop is None or not asked.ends or asked.start == (0, 0):
        return loop
    check_storage(
        job.size, "a closed tour of an odd board from a given square", "give no start or end"
    )
    number = 0 if asked.start else job.size - 1
    return renumbered({number: asked.ends[0]}, job.size, job.watch, loop.grid(job.watch))
