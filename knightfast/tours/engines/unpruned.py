"""Where the SAT solver begins on a graph that the exact search cannot take: with no deduction."""

import numpy as np
from numpy.typing import NDArray

from ..._core.stopping import check_time
from ..graph import Order
from ..job import GraphJob
from ..question import EXHAUSTED, RefutedError


class Unpruned:
    """It answers as `ExactSearch` does."""

    def __init__(self, job: GraphJob) -> None:
        self.job, self.question = job, job.question
        self.first_hub, self.hubs = job.size, int(not job.question.closed)

    def edges(self) -> list[tuple[int, int, int, int]]:
        """Each edge's vertices, its image, and 1 if it must be made or else 0."""
        cycle, image = self.question.as_cycle(), self.question.image
        images = list(range(cycle.size)) if image is None else image.tolist()
        required = set(map(tuple, cycle.required.tolist()))
        edge = {(one, other): k for k, (one, other) in enumerate(cycle.moves.tolist())}
        return [
            (
                one,
                other,
                edge[tuple(sorted((images[one], images[other])))],
                (one, other) in required,
            )
            for one, other in edge
        ]

    def options(self, most: int) -> list[tuple[int, int]] | None:
        """Each number and vertex that walks from the clues leave together; or None, if too many."""
        moves, size, clues = self.job.graph.moves, self.job.size, dict(self.question.clues)
        if not clues:
            return []
        may = np.ones((size, size), np.bool_)  # by number and vertex
        may[:, [*clues.values()]] = may[[*clues]] = False
        may[[*clues], [*clues.values()]] = True
        ones, others = np.concatenate([moves, moves[:, ::-1]]).T
        steps = [(k - 1, k) for k in range(self.hubs, size)] * (2 - self.hubs)
        for before, after in steps + [step[::-1] for step in reversed(steps)]:
            check_time()
            may[after] &= np.bincount(others[may[before, ones]], minlength=size) > 0
        if not may.any(axis=1).all():
            raise RefutedError(EXHAUSTED)
        return None if may.sum() > most else [(k, x) for k, x in np.argwhere(may).tolist()]

    def tour(self, cycle: NDArray[np.int64]) -> Order:
        return self.question.tour_of(cycle)
