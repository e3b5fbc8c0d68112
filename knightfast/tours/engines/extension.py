"""The complete search that takes any graph and any conditions, and can count."""

from ..._kernels.graphs.extension import Extender
from ..graph import Order
from ..job import CountJob, GraphJob, Turns
from ..question import EXHAUSTED, RefutedError


def _extend(job: GraphJob, wanted: int) -> Turns[Extender]:
    question = job.question
    clues = [*question.clues, *zip((0, job.size - 1), question.ends, strict=False)]
    if question.closed and not clues:
        clues = [(0, 0)]
    moves = job.graph.moves, question.required
    kernel = Extender(job.size, *moves, clues, question.image, question.closed)
    while kernel.run(kernel.work + job.turn, min(wanted, 2**63)) is None:
        yield job.turn
    return kernel


def search(job: GraphJob) -> Turns[Order]:
    kernel = yield from _extend(job, 1)
    if not (kernel and kernel.total):
        raise RefutedError(EXHAUSTED)
    return kernel.tour()


def count(job: CountJob) -> Turns[int]:
    question = job.question
    ways = 1 if question.clues or (question.ends and not question.closed) else 2
    kernel = yield from _extend(job, ways * (job.counting.limit or 2**63))
    return kernel.total // ways if kernel else None
