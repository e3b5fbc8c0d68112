"""Where the SAT solver begins on a graph that the exact search cannot take: with no deduction."""

import numpy as np
from numpy.typing import NDArray

from ..job import Job
from ..question import EXHAUSTED, RefutedError
from ..stored import Stored


class Unpruned:
    """It answers as `ExactSearch` does. An open tour is a cycle through one more vertex."""

    def __init__(self, job: Job) -> None:
        self.question, self.reverse = job.question.simplified()
        self.job, self.graph = job, job.graph
        self.first_hub, self.hubs = job.size, int(not self.question.closed)
        self.ends = [job.graph.vertex_at.item(square) for square in self.question.ends]

    def edges(self) -> list[tuple[int, int, int, int]]:
        """For each: its vertices, its image, and 1 if it must be made, -1 if it cannot be, or 0."""
        graph, hub, symmetry = self.graph, self.first_hub, self.question.conditions.symmetry
        moves = [*map(tuple, graph.moves.tolist()), *((x, hub) for x in range(hub * self.hubs))]
        required = {*map(tuple, graph.required.tolist()), *((x, hub) for x in self.ends)}
        image = [
            *(graph.turned(symmetry, self.job.watch).tolist() if symmetry > 1 else range(hub)),
            hub,
        ]
        edge = {move: k for k, move in enumerate(moves)}
        return [
            (one, other, edge[tuple(sorted((image[one], image[other])))], (one, other) in required)
            for one, other in moves
        ]

    def options(self, most: int) -> list[tuple[int, int]] | None:
        """Each number and vertex that walks from the clues leave together; or None, if too many."""
        graph, size = self.graph, self.graph.size
        clues = {k: graph.vertex_at.item(square) for k, square in self.question.conditions.clues}
        if not clues:
            return []
        may = np.ones((size, size), np.bool_)  # by number and vertex
        may[:, [*clues.values()]] = may[[*clues]] = False
        may[[*clues], [*clues.values()]] = True
        ones, others = np.concatenate([graph.moves, graph.moves[:, ::-1]]).T
        steps = [(k - 1, k) for k in range(self.hubs, size)] * (2 - self.hubs)
        for before, after in steps + [step[::-1] for step in reversed(steps)]:
            self.job.watch()
            may[after] &= np.bincount(others[may[before, ones]], minlength=size) > 0
        if not may.any(axis=1).all():
            raise RefutedError(EXHAUSTED)
        return None if may.sum() > most else [(k, x) for k, x in np.argwhere(may).tolist()]

    def tour(self, cycle: NDArray[np.int64]) -> Stored:
        if len(cycle) > self.graph.size:
            cycle = np.roll(cycle, -int(cycle.argmax()))[1:]
        if self.ends and (at := int((cycle == self.ends[0]).argmax())):
            cycle = cycle[::-1] if self.hubs else np.roll(cycle, -at)
        return self.graph.tour(cycle[:: -1 if self.reverse else 1], self.job.watch)
