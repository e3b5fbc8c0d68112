"""The complete search that takes any graph and any conditions, and can count."""

from ..._kernels.graphs.extension import Extender
from ..job import CountJob, Job, Turns
from ..question import EXHAUSTED, RefutedError
from ..reductions import numbered
from ..stored import Stored


def _extend(job: Job, wanted: int) -> Turns[Extender]:
    question, graph = job.question.simplified()[0], job.graph
    clues = [(k, graph.vertex_at.item(x)) for k, x in numbered(question, job.watch).items()]
    clues = clues or [(0, 0)] * question.closed
    symmetry = question.conditions.symmetry
    image = graph.turned(symmetry, job.watch) if symmetry > 1 else None
    kernel = Extender(
        graph.size, graph.moves, graph.required, clues, image, question.closed, job.watch
    )
    while kernel.run(kernel.work + job.turn, min(wanted, 2**63)) is None:
        yield job.turn
    return kernel


def search(job: Job) -> Turns[Stored]:
    kernel = yield from _extend(job, 1)
    if not (kernel and kernel.total):
        raise RefutedError(EXHAUSTED)
    return job.graph.tour(kernel.tour()[:: -1 if job.question.simplified()[1] else 1], job.watch)


def count(job: CountJob) -> Turns[int]:
    question = job.question.simplified()[0]
    ways = 1 if question.conditions.clues or (question.start and not question.closed) else 2
    kernel = yield from _extend(job, ways * (job.limit or 2**63))
    return kernel.total // ways if kernel else None
