"""The quick way through a small puzzle. It gives up soon if the clues are too few."""

from ..._kernels.graphs import puzzle
from ..job import Job
from ..question import EXHAUSTED, RefutedError
from ..stored import Stored

_WORD = 64  # squares
_SLICES = 2


def applies(job: Job) -> bool:
    conditions = job.question.conditions
    is_plain = bool(conditions.clues) and conditions.symmetry == 1 and not conditions.required
    return is_plain and 1 < job.size <= _WORD and job.seed is None


def search(job: Job) -> Stored | None:
    job.watch()
    graph, question = job.graph, job.question
    clues = [(number, graph.vertex_at.item(square)) for number, square in question.conditions.clues]
    found = puzzle.solve(graph.moves, job.size, clues, question.closed, _SLICES * job.slice)
    if found is False:
        raise RefutedError(EXHAUSTED)
    return None if found is None else graph.tour(found, job.watch)
