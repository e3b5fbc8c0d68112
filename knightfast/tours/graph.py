"""A board as numbered squares and the moves between them: open, required, or left out.

This is the one adjacency that the exact search, the SAT solver and the counters read.
"""

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import parts
from .._core.squares import Square
from .._kernels.tours import survey
from .padded import Padded


class Graph:
    """The dark squares are numbered first, and each colour is in reading order."""

    def __init__(self, padded: Padded) -> None:
        self.padded = padded
        self.size = padded.size
        self.places, self.darks, self.moves = survey.graph(
            padded.free, padded.dark, padded.links, padded.steps, padded.size, padded.watch
        )  # `moves` has a row for each: its dark vertex, and its light one
        self.required = self.moves[:0]  # those of them that a tour must make
        if len(padded.required):
            one = padded.required >> 3
            ends = np.column_stack([one, one + np.take(padded.steps, padded.required & 7)])
            self.required = np.sort(self.vertices(ends)).astype(np.int32)

    def vertices(self, places: NDArray[np.int64]) -> NDArray[np.int64]:
        found = np.empty_like(places)
        darks, lights = self.places[: self.darks], self.places[self.darks :]
        for part in parts(places.shape, self.padded.watch, 1 << 18):
            some = places[part]
            as_light = self.darks + lights.searchsorted(some)
            found[part] = np.where(self.padded.dark[some], darks.searchsorted(some), as_light)
        return found

    def vertices_at(self, squares: NDArray[np.integer]) -> NDArray[np.int64]:
        rows, cols = squares.astype(np.int64).T
        return self.vertices(self.padded.origin + rows * self.padded.stride + cols)

    def vertex(self, square: Square) -> int:
        return int(self.vertices(np.array([self.padded.place(square)]))[0])

    def image(self, flipped: tuple[int, ...], transposed: bool = False) -> NDArray[np.int32]:
        """Each vertex's, when some axes are flipped. The board must keep its shape."""
        image = np.empty(self.size, np.int32)
        for part in parts(image.shape, self.padded.watch, 1 << 18):
            squares = self.padded.squares(self.places[part])
            for axis in flipped:
                squares[:, axis] = self.padded.shape[axis] - 1 - squares[:, axis]
            image[part] = self.vertices_at(squares[:, :: -1 if transposed else 1])
        return image
