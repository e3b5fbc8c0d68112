"""A question on a padded board, and the kernels' other views of it."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import copied
from .._core.padded import Padded
from .._core.stopping import Watch, paced
from .._kernels.tours import survey
from .._kernels.tours.loops import Loops
from .graph import Graph
from .question import Pair, Question, check_searchable

NO_MOVES = np.empty(0, np.int64)


class PaddedQuestion(Padded):
    """Its links lack the forbidden moves. The proofs must allow the question."""

    def __init__(self, question: Question, watch: Watch) -> None:
        check_searchable(question.geometry)
        super().__init__(question.geometry, watch)
        self.required = NO_MOVES  # each as 8 * place + k
        self._loose: NDArray[np.uint8] | None = None
        if question.conditions.required or question.conditions.forbidden:
            self._impose(question)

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

    @property
    def loose(self) -> NDArray[np.uint8]:
        """`links`, less the moves that are required."""
        return self.links if self._loose is None else self._loose

    def given_ends(self, question: Question) -> list[int]:
        """The places that get only one move."""
        return [] if question.closed else [self.place(square) for square in question.ends]

    def loops(self, question: Question, seed: int) -> Loops:
        """For this question, or one that has other ends."""
        arrays = self.free, self.loose, self.dark, self.steps, self.stride, self.size
        ends = self.given_ends(question)
        return Loops(*arrays, ends, self.required, question.closed, seed, self.watch)

    def graph(self) -> Graph:
        arrays = self.free, self.dark, self.links, self.steps, self.origin, self.stride
        squares, vertices, darks, moves = survey.edge_list(*arrays, self.size, self.watch)
        required = moves[:0]
        if len(self.required):
            one = self.required >> 3
            ends = np.column_stack([one, one + np.take(self.steps, self.required & 7)])
            required = np.sort(vertices[ends])
        return Graph(squares, self.inside(vertices), moves, required, darks)
