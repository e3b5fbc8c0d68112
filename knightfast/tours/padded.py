"""A board as the kernels for millions of squares take it: a byte a square."""

from collections import Counter
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import copied, parts
from .._core.geometry import Geometry
from .._core.pieces import eight_moves
from .._core.squares import Square, describe
from .._core.stopping import Watch, paced
from .._kernels.tours import survey
from ..errors import check_storage
from .question import Pair, Question, shape_of

Cell = TypeVar("Cell", bound=np.generic)
NO_MOVES = np.empty(0, np.int64)


def check_searchable(geometry: Geometry) -> None:
    rows, cols = shape_of(geometry)
    check_storage(
        rows * cols,
        "a search for a tour",
        "only a constructed tour needs none: the knight's, on an empty board, with method='auto', "
        "no seed or conditions, and not both ends given if a side is under 6",
    )


class Padded:
    """Flat arrays with a margin, so that no move needs a bounds test.

    A row's right margin is the next row's left one. A square's index in the arrays is its *place*.
    """

    def __init__(self, geometry: Geometry, watch: Watch) -> None:
        check_searchable(geometry)
        self.geometry, self.watch = geometry, watch
        rows, cols = self.shape = shape_of(geometry)
        self.moves = eight_moves(geometry.piece, self.shape)
        above, beside = map(max, zip(*self.moves, strict=True))
        self.size = geometry.free
        self.stride: int = cols + beside
        self.origin: int = above * self.stride + beside
        self.steps = [dr * self.stride + dc for dr, dc in self.moves]
        self.free = np.zeros(2 * self.origin + rows * self.stride, np.uint8)  # 1 where free
        free = self.inside(self.free).view(np.bool_)
        for part in parts(self.shape, watch):
            free[part] = True if geometry.mask is None else ~geometry.mask[part]
        self._links: NDArray[np.uint8] | None = None
        self._dark: NDArray[np.uint8] | None = None
        self._loose: NDArray[np.uint8] | None = None
        self.required = NO_MOVES  # each as 8 * place + k

    @classmethod
    def of(cls, question: Question, watch: Watch) -> "Padded":
        """With the question's required and forbidden moves, which the theorems must allow."""
        padded = cls(question.geometry, watch)
        if question.conditions.required or question.conditions.forbidden:
            padded._impose(question)
        return padded

    def _entry(self, move: Pair) -> int:
        (row, col), (other_row, other_col) = move
        return 8 * self.place(move[0]) + self.moves.index((other_row - row, other_col - col))

    def _cut(self, links: memoryview, place: int, k: int) -> None:
        links[place] &= ~(1 << k)
        links[place + self.steps[k]] &= ~(128 >> k)

    def _impose(self, question: Question) -> None:
        """A square that has all its moves required loses its others."""
        conditions, watch, links = question.conditions, self.watch, self.links.data
        for move in paced(conditions.forbidden, watch):
            self._cut(links, *divmod(self._entry(move), 8))
        self.required = np.fromiter(map(self._entry, paced(conditions.required, watch)), np.int64)
        self.required.sort()
        self._loose = copied(self.links, np.uint8, watch)
        loose = self._loose.data
        taken = Counter(map(self.place, () if question.closed else question.ends))
        for entry in paced(self.required.tolist(), watch):
            place, k = divmod(entry, 8)
            self._cut(loose, place, k)
            taken.update((place, place + self.steps[k]))
        for place in paced(taken, watch):
            for k in range(8 * (taken[place] == 2)):
                if loose[place] >> k & 1:
                    self._cut(loose, place, k)
                    self._cut(links, place, k)

    def inside(self, padded: NDArray[Cell]) -> NDArray[Cell]:
        """The board's part of a padded array, as a 2-D view."""
        rows, cols = self.shape
        return padded[self.origin : self.origin + rows * self.stride].reshape(rows, -1)[:, :cols]

    def unpadded(self, padded: NDArray[Cell]) -> NDArray[Cell]:
        """The board's part in C order. It is closed up in place, which spoils `padded`."""
        inside = self.inside(padded)
        closed_up = padded[: inside.size].reshape(self.shape)
        for part in parts(self.shape, self.watch, 1 << 15):
            closed_up[part] = inside[part]
        return closed_up

    @property
    def links(self) -> NDArray[np.uint8]:
        """Bit k is set where move k leads from a free square to another, and may be made."""
        if self._links is None:
            self._links = survey.links(self.free, self.steps, self.origin, self.watch)
        return self._links

    @property
    def loose(self) -> NDArray[np.uint8]:
        """`links`, less the moves that are required."""
        return self.links if self._loose is None else self._loose

    @property
    def dark(self) -> NDArray[np.uint8]:
        """1 on the free squares of the piece's colour 1."""
        if self._dark is None:
            self._dark = np.zeros(len(self.free), np.uint8)
            dark, free = self.inside(self._dark), self.inside(self.free)
            for part in parts(self.shape, self.watch):
                dark[part] = self.geometry.piece.colours(part) & free[part]
        return self._dark

    def place(self, square: Square | None) -> int:
        """-1 for no square."""
        return -1 if square is None else self.origin + square[0] * self.stride + square[1]

    def square(self, place: int) -> Square:
        return divmod(int(place) - self.origin, self.stride)

    def name(self, place: int) -> str:
        return describe(self.shape, self.square(place))

    def squares(self, places: NDArray[np.int64]) -> NDArray[np.int32]:
        """The rows and columns of many places."""
        squares = np.empty((len(places), 2), np.int32)
        for part in parts(places.shape, self.watch):
            squares[part].T[:] = np.divmod(places[part] - self.origin, self.stride)
        return squares
