"""A tour that makes only one of the piece's leaps, and crosses no edge but perhaps to close."""

from ..._core.geometry import Flat
from ..._core.pieces import KNIGHT, Piece
from ...errors import check_storage
from .. import solve
from ..job import BoardJob, Source, Turns
from ..question import Question, shape_of
from ..reductions import renumbered

_SLICES = 8
_MOST_WALKED = 320 * 320  # squares up to which a random tour should make every kind of move


def _flat_board(job: BoardJob) -> Flat | None:
    """None if the board is flat already, or if no leap is likely to do alone."""
    geometry = job.question.geometry
    leaps = geometry.piece.leaps
    if isinstance(geometry, Flat) or not ((1, 2) in leaps or len(leaps) == 1):
        return None
    return Flat(geometry.shape, KNIGHT if (1, 2) in leaps else Piece(leaps), geometry.mask)


def applies(job: BoardJob) -> bool:
    conditions = job.question.conditions
    is_walked = job.seed is not None and job.has_only_moves and job.size <= _MOST_WALKED
    if conditions.clues or is_walked or (flat := _flat_board(job)) is None:
        return False
    return all(flat.joins(*move) for move in conditions.required)


def search(job: BoardJob) -> Turns[Source]:
    asked, flat, budget = job.question, _flat_board(job), _SLICES * job.slice
    assert flat is not None
    forbidden = frozenset(move for move in asked.conditions.forbidden if flat.joins(*move))
    conditions = asked.conditions._replace(forbidden=forbidden)
    question = asked._replace(geometry=flat, conditions=conditions)
    if found := (yield from solve.trial(question, job.seed, budget)):
        return found
    # An odd board has no closed tour of its own, but a move across an edge can close an open one.
    rows, cols = shape_of(flat)
    across = [(rows - 1, 2), (2, cols - 1)]
    ends = [end for end in across if flat.is_free(end) and asked.geometry.joins((0, 0), end)]
    if not (job.is_plain and job.size % 2 and ends and flat.is_free((0, 0)) and not asked.end):
        return None
    loop = yield from solve.trial(Question(flat, (0, 0), ends[0], False), job.seed, budget)
    if loop is None or asked.start in (None, (0, 0)):
        return loop
    assert asked.start is not None
    check_storage(
        job.size, "a closed tour of an odd board from a given square", "give no start or end"
    )
    return renumbered({0: asked.start}, job.size, loop)
