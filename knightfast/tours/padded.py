"""A question on a padded board."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import copied
from .._core.geometry import Flat
from .._core.padded import Padded
from .._core.stopping import paced
from .._kernels.tours.loops import Loops
from .question import Pair, Question, check_searchable

NO_MOVES = np.empty(0, np.int64)


class PaddedQuestion(Padded):
    """Its links lack the forbidden moves. The proofs must allow the question."""

    def __init__(self, flat: Flat, question: Question) -> None:
        check_searchable(flat)
        super().__init__(flat)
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
        conditions, links = question.conditions, self.links.data
        for move in paced(conditions.forbidden):
            self._cut(links, *divmod(self._entry(move), 8))
        self.required = np.fromiter(map(self._entry, paced(conditions.required)), np.int64)
        self.required.sort()
        self._loose = copied(self.links, np.uint8)
        loose = self._loose.data
        taken = Counter(map(self.place, () if question.closed else question.ends))
        for entry in paced(self.required.tolist()):
            place, k = divmod(entry, 8)
            self._cut(loose, place, k)
            taken.update((place, place + self.steps[k]))
        for place in paced(taken):
            for k in range(8):
                if taken[place] == 2 and loose[place] >> k & 1:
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
        """The kernel for this question, or for one that has other ends."""
        arrays = self.free, self.loose, self.dark, self.steps, self.stride, self.size
        ends = self.given_ends(question)
        return Loops(*arrays, ends, self.required, question.closed, seed)
