"""The quick way through a small puzzle. It gives up soon if the clues are too few."""

from ..._kernels.graphs import puzzle
from ..graph import Order
from ..job import GraphJob
from ..question import EXHAUSTED, RefutedError

_WORD = 64  # squares
_SQUARES_A_CLUE = 5  # at most
_SLICES = 2


def applies(job: GraphJob) -> bool:
    question = job.question
    has_only_clues = question.image is None and not len(question.required) and job.seed is None
    return has_only_clues and job.size <= min(_WORD, _SQUARES_A_CLUE * len(question.clues))


def search(job: GraphJob) -> Order | None:
    question, budget = job.question, _SLICES * job.slice
    found = puzzle.solve(job.graph.moves, job.size, list(question.clues), question.closed, budget)
    if found is False:
        raise RefutedError(EXHAUSTED)
    return found
