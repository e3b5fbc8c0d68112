"""The quick way through a puzzle with many clues. It soon gives up if they are too few."""

import numpy as np

from ..._kernels.graphs.rules import Rules
from ..graph import Order
from ..job import GraphJob
from ..question import EXHAUSTED, RefutedError

_MOST_SQUARES = 1024
_SQUARES_A_CLUE = 5  # at most
_MEDIUM = 1
_SLICES = 4


def applies(job: GraphJob) -> bool:
    question = job.question
    has_only_clues = question.image is None and not len(question.required) and job.seed is None
    return has_only_clues and job.size <= min(_MOST_SQUARES, _SQUARES_A_CLUE * len(question.clues))


def search(job: GraphJob) -> Order | None:
    clues = np.array(job.question.clues, np.int32)
    rules = Rules(job.size, job.graph.moves, clues, _MEDIUM, job.question.closed)
    if (found := rules.search(_SLICES * job.slice)) is False:
        raise RefutedError(EXHAUSTED)
    return found
