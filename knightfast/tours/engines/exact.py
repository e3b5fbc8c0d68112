"""The complete search, which can prove that there is no tour, and can count or list them."""

import numpy as np
from numpy.typing import NDArray

from ..._core.stopping import check_time
from ..._kernels.graphs.exact import CycleSearch
from ...errors import BoardTooLargeError
from ..graph import Order
from ..job import CountJob, GraphJob, Turns
from ..question import EXHAUSTED, RefutedError

_MOST_SLOTS, _USUAL_SLOTS = 64, 9  # of a square: its moves, and one to the hub
A_CYCLE = 400  # about the operations that it takes to find one more
_MOST_OPTIONS = 2 * 10**6  # with the usual slots, each of which takes up to 60 bytes


def _too_many_options(most: int) -> BoardTooLargeError:
    return BoardTooLargeError(
        f"these clues leave over {most:,} ways to put a number on a square, which is the limit "
        "of a complete search; give more clues, or use prefix and require, which have none"
    )


class ExactSearch:
    """To keep the two colours, its kernel splits the hub in two where they are equal in number."""

    def __init__(self, job: GraphJob, listing: bool = False) -> None:
        question, graph = job.question, job.graph
        check_time()
        self.job, self.paid, self.options = job, 0, 0
        self.first_hub = darks = job.size if graph.darks is None else graph.darks
        if question.closed:
            self.hubs = 0
        else:
            self.hubs = 2 if graph.darks is not None and job.size % 2 == 0 else 1
        slots = int(graph.degrees.max()) + (not question.closed) if question.clues else 0
        most = _MOST_OPTIONS * _USUAL_SLOTS // max(slots, _USUAL_SLOTS)
        if slots > _MOST_SLOTS:
            raise BoardTooLargeError(
                "the clues of an open tour can be searched with up to 63 moves a square, "
                "which is the limit"
            )
        if question.clues and job.size > most:
            raise _too_many_options(most)
        self.kernel = CycleSearch(
            graph.moves, darks, job.size, question.closed, listing, job.seed or 0
        )
        self.kernel.require(question.required, question.ends if self.hubs else [])
        if question.image is not None:
            self.kernel.impose_symmetry(question.image)
        if question.clues:
            clues = np.array(question.clues, np.int32)
            self.options = self.kernel.number(clues, slots, min(most, job.size**2), question.halves)
            if self.options < 0:
                raise _too_many_options(most)

    def run(self, wanted: int) -> tuple[bool | None, int]:
        """The kernel's outcome after one turn, and the work that it took."""
        outcome = self.kernel.run(self.paid + self.job.turn, min(wanted, 2**63))
        work, self.paid = self.kernel.work - self.paid, self.kernel.work
        return outcome, work

    def tour(self, cycle: NDArray[np.int64]) -> Order:
        """The tour, from the kernel's vertices: round a cycle, or with clues in order of number."""
        first_hub = self.first_hub
        if self.hubs == 2:
            cycle = cycle[cycle != first_hub + 1]
        vertices = cycle - self.hubs * (cycle >= first_hub)
        if self.hubs:
            vertices[cycle == first_hub] = self.job.size
        return self.job.question.tour_of(vertices)


def search(job: GraphJob) -> Turns[Order]:
    if numbers := [number for number, _ in job.question.clues]:
        # Far clues leave so many options that it would take several turns just to list them.
        longest_gap = int(np.diff([0, *numbers, job.size]).max())
        yield from job.waiting(32 * (job.size * longest_gap - job.slice))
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
    if job.counting.known is not None:
        exact.kernel.follow(job.counting.known)
    while True:
        ended, work = exact.run(job.counting.limit or 2**63)
        if ended is not None:
            return exact.kernel.total
        job.report(exact.kernel.total)
        yield work


def batch(job: GraphJob, most: int, budget: int) -> list[Order] | None:
    """Every tour, in any order; or None, if there are more, or they take more operations."""
    exact = ExactSearch(job, listing=True)
    cycles: list[NDArray[np.int64]] = []
    while (found := exact.kernel.run(budget, len(cycles) + 1)) and len(cycles) < most:
        cycles.append(exact.kernel.cycle())
    return list(map(exact.tour, cycles)) if found is False else None
