"""A question as a cycle to sweep: its moves, the ways to order them, and the board's symmetries.

An open tour is a cycle through one more vertex, the *hub*, next to every square that can end it.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import equal, parts
from .._core.stopping import Watch
from .._kernels.graphs.order import Order, by_midpoint
from .graph import Graph
from .question import Question

MOST_SQUARES = 5_000_000


class Steps(NamedTuple):
    moves: NDArray[np.int32]  # in order
    words: NDArray[np.uint64]  # see src_pyx/graphs/steps.pxd
    slots: NDArray[np.int8]  # the last that each vertex held
    frontier: list[int]  # the vertex in each slot at the end, or -1
    reaches_every_vertex: bool


class Half(NamedTuple):
    """A symmetry that takes the first half of a sweep to the second."""

    image: NDArray[np.int32]  # of each vertex
    fixed: NDArray[np.int32]  # the move that is its own image, if there is one


class Route:
    """For a simplified question that the proofs allow, on a board with no square cut off."""

    def __init__(self, question: Question, graph: Graph, watch: Watch) -> None:
        self.graph, self.watch, self.blocked = graph, watch, question.geometry.blocked
        self.ends = [] if question.closed else [graph.vertex_at.item(x) for x in question.ends]
        self.vertices = graph.size + (not question.closed)
        self.moves = graph.moves
        self.has_conditions = bool(self.ends) or not question.is_plain
        self.has_conditions |= bool(question.geometry.piece.general)  # no half is known to do
        to_start = np.array([[end, graph.size] for end in self.ends[:1]], np.int32)
        self.required = np.concatenate([graph.required, to_start.reshape(-1, 2)])
        if not question.closed:
            last = self._possible_ends()
            self.moves = np.empty((len(graph.moves) + len(last), 2), np.int32)
            for part in parts(graph.moves.shape, watch):
                self.moves[part] = graph.moves[part]
            to_hub = self.moves[len(graph.moves) :]
            to_hub[:, 0], to_hub[:, 1] = last, graph.size

    def _possible_ends(self) -> NDArray[np.int64]:
        size, darks = self.graph.size, self.graph.darks
        if len(self.ends) == 2:
            return np.array(self.ends)
        if darks is None:
            return np.arange(size)
        colours = np.arange(darks), np.arange(darks, size)
        if size % 2:
            return max(colours, key=len)
        if self.ends:
            return np.append(colours[self.ends[0] < darks], self.ends)
        return np.arange(size)

    def order(self, axis: int, half: Half | None = None) -> Order:
        moves = by_midpoint(self.moves, self.graph.squares, axis, self.watch)
        return Order(moves, self.vertices, None if half is None else half.image, self.watch)

    def steps(self, order: Order, half: Half | None = None) -> Steps | None:
        """None if the frontier has too many squares."""
        fixed = self.moves[:0] if half is None else half.fixed
        found = order.steps(self.required, fixed)
        return None if found is None else Steps(*found)

    def halves(self, axis: int) -> Iterator[Half]:
        """The mirror across an axis and the half-turn, where they keep the question as it is."""
        graph, blocked = self.graph, self.blocked
        for axes in (axis,), (0, 1):
            if self.has_conditions or not equal(blocked, np.flip(blocked, axes)):
                continue
            image = np.append(
                graph.image(partial(np.flip, axis=axes), self.watch), np.int32(graph.size)
            )
            fixed = np.concatenate(
                [_fixed(self.moves[part], image) for part in parts(self.moves.shape, self.watch)]
            )
            if len(fixed) <= 1:
                yield Half(image, fixed)


def _fixed(moves: NDArray[np.int32], image: NDArray[np.int32]) -> NDArray[np.int32]:
    images = image[moves]
    return moves.compress((np.sort(images) == np.sort(moves)).all(axis=1), axis=0)
