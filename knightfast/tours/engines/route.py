"""A question as a cycle to sweep: the ways to order its moves, and the halves of its board."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._core.arrays import parts
from ..._kernels.graphs.order import Order, by_midpoint
from ..graph import GraphQuestion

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
    """The cycle that a sweep looks for, in a graph that has been inspected."""

    def __init__(self, question: GraphQuestion) -> None:
        self.graph = question.graph
        self.vertices, self.moves, self.required = question.as_cycle()

    def order(self, axis: int, half: Half | None = None) -> Order:
        moves = by_midpoint(self.moves, self.graph.points, axis)
        return Order(moves, self.vertices, None if half is None else half.image)

    def steps(self, order: Order, half: Half | None = None) -> Steps | None:
        """None if the frontier has too many squares."""
        fixed = self.moves[:0] if half is None else half.fixed
        found = order.steps(self.required, fixed)
        return None if found is None else Steps(*found)

    def halves(self, mirrors: Iterable[NDArray[np.int32]]) -> Iterator[Half]:
        """Those of some mirrors that a sweep can use."""
        for mirror in mirrors:
            image = np.append(mirror, np.int32(self.graph.size))  # the hub is its own
            fixed = np.concatenate([_fixed(self.moves[x], image) for x in parts(self.moves.shape)])
            if len(fixed) <= 1:
                yield Half(image, fixed)


def _fixed(moves: NDArray[np.int32], image: NDArray[np.int32]) -> NDArray[np.int32]:
    images = image[moves]
    return moves.compress((np.sort(images) == np.sort(moves)).all(axis=1), axis=0)
