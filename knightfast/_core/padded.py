"""A board as the kernels for millions of squares take it: a byte a square, and its moves."""

import numpy as np
from numpy.typing import NDArray

from .._kernels.common.links import links
from .arrays import Cell, parts
from .geometry import Flat
from .squares import Square, describe


class Padded:
    """Flat arrays with a margin, so that no move needs a bounds test.

    A row's right margin is the next row's left one. A square's index in the arrays is its *place*.
    """

    def __init__(self, geometry: Flat) -> None:
        assert geometry.shape is not None
        self.geometry = geometry
        rows, cols = self.shape = geometry.shape
        self.moves = geometry.eight_moves
        above, beside = geometry.reach
        self.size = geometry.free
        self.stride: int = cols + beside
        self.origin: int = above * self.stride + beside
        self.steps = [dr * self.stride + dc for dr, dc in self.moves]
        self.free = np.zeros(2 * self.origin + rows * self.stride, np.uint8)  # 1 where free
        free = self.inside(self.free).view(np.bool_)
        for part in parts(self.shape):
            np.logical_not(False if geometry.mask is None else geometry.mask[part], out=free[part])
        self._links: NDArray[np.uint8] | None = None
        self._dark: NDArray[np.uint8] | None = None

    def inside(self, padded: NDArray[Cell]) -> NDArray[Cell]:
        """The board's part of a padded array, as a 2-D view."""
        rows, cols = self.shape
        return padded[self.origin : self.origin + rows * self.stride].reshape(rows, -1)[:, :cols]

    def unpadded(self, padded: NDArray[Cell]) -> NDArray[Cell]:
        """The board's part in C order. It is closed up in place, which spoils `padded`."""
        inside = self.inside(padded)
        closed_up = padded[: inside.size].reshape(self.shape)
        for part in parts(self.shape, 1 << 15):
            closed_up[part] = inside[part]
        return closed_up

    @property
    def links(self) -> NDArray[np.uint8]:
        """Bit k is set where move k leads from a free square to another, and may be made."""
        if self._links is None:
            self._links = links(self.free, self.steps, self.origin)
            if self.geometry.piece.lame:
                steps = [int(dr / 2) * self.stride + int(dc / 2) for dr, dc in self.moves]
                legs = links(self.free, steps, self.origin)
                for part in parts(legs.shape):
                    self._links[part] &= legs[part]
        return self._links

    @property
    def dark(self) -> NDArray[np.uint8]:
        """1 on the free squares of the piece's colour 1."""
        if self._dark is None:
            self._dark = np.zeros(len(self.free), np.uint8)
            dark, free = self.inside(self._dark), self.inside(self.free)
            for part in parts(self.shape):
                dark[part] = self.geometry.colours(part) & free[part]
        return self._dark

    def place(self, square: Square | None) -> int:
        """-1 for no square."""
        return -1 if square is None else self.origin + square[0] * self.stride + square[1]

    def square(self, place: int) -> Square:
        return divmod(int(place) - self.origin, self.stride)

    def name(self, place: int) -> str:
        return describe(self.shape, self.square(place))
