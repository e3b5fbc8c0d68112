"""Squares and moves as a list of edges. It assumes no rectangle, no piece and no colouring.

This is what the exact search, the SAT solver and the counters read.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import parts
from .._core.stopping import Watch
from .stored import Stored


class Graph(NamedTuple):
    squares: NDArray[np.int32]  # each vertex's row and column
    vertex_at: NDArray[np.int32]  # by row and column; it means nothing where there is no square
    moves: NDArray[np.int32]  # each once, as its lesser vertex and its greater
    required: NDArray[np.int32]  # those of them that a tour must make
    darks: int | None  # if it is known, every move joins a vertex below this to one that is not

    @property
    def size(self) -> int:
        return len(self.squares)

    @property
    def most_moves(self) -> int:
        """That any one vertex has."""
        return int(np.bincount(self.moves.reshape(-1), minlength=1).max())

    def turned(self, symmetry: int, watch: Watch) -> NDArray[np.int32]:
        """Each vertex's image under a turn of the board of that order."""
        return self.image(partial(np.rot90, k=4 // symmetry), watch)

    def vertices(self, squares: NDArray[np.integer], watch: Watch) -> NDArray[np.int32]:
        found = np.empty(len(squares), np.int32)
        for part in parts(found.shape, watch):
            found[part] = self.vertex_at[tuple(squares[part].T)]
        return found

    def image(
        self, moved: Callable[[NDArray[np.int32]], NDArray[np.int32]], watch: Watch
    ) -> NDArray[np.int32]:
        """Each vertex's, under a symmetry that is given as what it does to a grid."""
        return self._replace(vertex_at=moved(self.vertex_at)).vertices(self.squares, watch)

    def as_words(self) -> tuple[list[int], list[int], int]:
        """For a few dozen squares, each a bit in reading order: the vertex of each bit, its
        neighbours, and the dark squares.
        """
        order = sorted(range(self.size), key=self.squares.tolist().__getitem__)
        bit = {vertex: k for k, vertex in enumerate(order)}
        neighbours = [0] * self.size
        for one, other in self.moves.tolist():
            neighbours[bit[one]] |= 1 << bit[other]
            neighbours[bit[other]] |= 1 << bit[one]
        return order, neighbours, sum([1 << bit[vertex] for vertex in range(self.darks or 0)])

    def tour(self, order: NDArray[np.integer], watch: Watch) -> Stored:
        """From the vertices in the order of their visits."""
        squares = np.empty((len(order), 2), np.int32)
        for part in parts(order.shape, watch):
            squares[part] = self.squares[order[part]]
        return Stored.from_order((len(self.vertex_at), self.vertex_at.shape[1]), squares, watch)
