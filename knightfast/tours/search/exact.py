"""The complete search, which can prove that there is no tour, and can count or list them."""

import numpy as np
from numpy.typing import NDArray

from ..._kernels.graphs.exact import CycleSearch
from ...errors import BoardTooLargeError
from ..job import CountJob, Job, Turns
from ..proofs import halves
from ..question import EXHAUSTED, RefutedError
from ..stored import Stored

_SLOTS = 8
A_CYCLE = 400  # about the operations that it takes to find one more
MOST_SQUARES = 10**8  # it numbers their moves in 32 bits
MOST_OPTIONS = 2 * 10**6  # of about 300 bytes each
TOO_MANY_SQUARES = (
    f"tours cannot be listed or counted on over {MOST_SQUARES:,} squares, which is the limit; "
    "use a smaller board"
)
_TOO_MANY_OPTIONS = (
    f"these clues leave over {MOST_OPTIONS:,} ways to put a number on a square, which is the "
    "limit; give more clues, or use prefix and require, which have none"
)


def applies(job: Job) -> bool:
    """It needs two colours, and numbers only squares that have a slot for each of their moves."""
    if job.size < 2 or not job.is_general:
        return job.size > 1
    return job.graph.darks is not None and not (
        job.question.conditions.clues and job.graph.most_moves > _SLOTS
    )


class ExactSearch:
    def __init__(self, job: Job, listing: bool = False) -> None:
        question, self.reverse = job.question.simplified()
        clues, symmetry = question.conditions.clues, question.conditions.symmetry
        job.watch()
        if job.size > (MOST_OPTIONS if clues else MOST_SQUARES):
            raise BoardTooLargeError(_TOO_MANY_OPTIONS if clues else TOO_MANY_SQUARES)
        self.job, self.graph, self.paid = job, (graph := job.graph), 0
        assert graph.darks is not None
        self.first_hub = graph.darks
        self.hubs = 0 if question.closed else 2 - graph.size % 2
        self.ends = [graph.vertex_at.item(square) for square in question.ends]
        self.kernel = CycleSearch(
            graph.moves, graph.darks, graph.size, question.closed, listing, job.seed or 0, job.watch
        )
        self.kernel.require(graph.required, self.ends if self.hubs else [])
        if symmetry > 1:
            self.kernel.impose_symmetry(graph.turned(symmetry, job.watch))
        self.options = 0
        if clues:
            table = np.array([(number, graph.vertex_at.item(x)) for number, x in clues], np.int32)
            half = halves(question, graph.squares)
            self.options = self.kernel.number(table, min(MOST_OPTIONS, graph.size**2), half)
            if self.options < 0:
                raise BoardTooLargeError(_TOO_MANY_OPTIONS)

    def run(self, wanted: int) -> tuple[bool | None, int]:
        """One turn: the kernel's outcome, and the work that it took."""
        outcome = self.kernel.run(self.paid + self.job.turn, min(wanted, 2**63))
        work, self.paid = self.kernel.work - self.paid, self.kernel.work
        return outcome, work

    def tour(self, cycle: NDArray[np.int64]) -> Stored:
        """From the kernel's vertices: round a cycle, or with clues in order of number."""
        first_hub = self.first_hub
        if len(cycle) > self.graph.size:
            at = int((cycle == first_hub).argmax())
            cycle = np.concatenate([cycle[at + 1 :], cycle[:at]])
            cycle = cycle[cycle != first_hub + self.hubs - 1]
        order = cycle - self.hubs * (cycle >= first_hub)
        if self.ends and (at := int((order == self.ends[0]).argmax())):
            order = order[::-1] if self.hubs else np.concatenate([order[at:], order[:at]])
        return self.graph.tour(order[:: -1 if self.reverse else 1], self.job.watch)


def search(job: Job) -> Turns[Stored]:
    exact = ExactSearch(job)
    while True:
        found, work = exact.run(1)
        if found:
            return exact.tour(exact.kernel.cycle())
        if found is not None:
            raise RefutedError(EXHAUSTED)
        yield work


def count(job: CountJob) -> Turns[int]:
    exact = ExactSearch(job, listing=True)
    if job.known:
        exact.kernel.follow(job.graph.vertices(job.known.squares(range(job.size)), job.watch))
    while True:
        ended, work = exact.run(job.limit or 2**63)
        if ended is not None:
            return exact.kernel.total
        job.report(exact.kernel.total)
        yield work


def batch(job: Job, most: int, budget: int) -> list[Stored] | None:
    """Every tour, in any order; or None, if there are more, or they take more operations."""
    exact = ExactSearch(job, listing=True)
    cycles: list[NDArray[np.int64]] = []
    while (found := exact.kernel.run(budget, len(cycles) + 1)) and len(cycles) < most:
        cycles.append(exact.kernel.cycle())
    return list(map(exact.tour, cycles)) if found is False else None
