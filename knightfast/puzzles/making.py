"""Making puzzles: rub out the numbers of a random tour, and keep those that the rules need."""

import random
from collections.abc import Container

import numpy as np
from numpy.typing import NDArray

from .._core.arguments import Integer, check_choice, seed_word
from .._core.stopping import check_time, time_limit
from ..board import BoardLike, as_board, geometry_of
from ..errors import BoardTooLargeError
from ..tours import solve
from ..tours.question import ask, shape_of
from .levels import LEVELS, Grader
from .puzzle import Puzzle

_MOST_SQUARES, _MOST_AREA = 2500, 40_000  # free, and with the holes
_LEAST_TRIES, _SQUARES_TRIED = 20, 50_000  # tours, and their squares in all, before it gives up


class Maker:
    """Puzzles of one level on one board."""

    def __init__(self, board: BoardLike, level: str, seed: "Integer | None") -> None:
        self.board, self.level = as_board(board), level
        check_choice(level, "level", LEVELS)
        self.question = ask(geometry_of(self.board), None, None, False)
        self.random = random.Random(seed_word(seed))
        geometry = self.question.geometry
        rows, cols = shape_of(geometry)
        if geometry.free > _MOST_SQUARES or rows * cols > _MOST_AREA:
            raise BoardTooLargeError(
                f"puzzles are made on up to {_MOST_SQUARES:,} free squares, and {_MOST_AREA:,} "
                "with the holes, which is the limit"
            )
        self.grader = Grader(geometry)

    def _clues(self) -> NDArray[np.int32]:
        """Some that the rules finish with none to spare, though easier rules may do so too."""
        size = self.question.geometry.free
        tour, _ = solve.find(self.question, "auto", self.random.getrandbits(64))
        order = self.grader.placement.vertices(tour.squares(range(size)))
        clues = np.column_stack([np.arange(size, dtype=np.int32), order])
        ends = [0, size - 1][:size]
        rules = self.grader.rules(clues[ends], self.level)
        is_given = rules.needed(order, self.random.getrandbits(64))
        is_given[ends] = True
        return clues[is_given]

    def make(self, made: Container[Puzzle] = ()) -> Puzzle:
        """One that is not among those already made."""
        easier, squares = LEVELS[: LEVELS.index(self.level)], self.grader.placement.graph.points
        tries = _LEAST_TRIES + _SQUARES_TRIED // max(len(squares), 16)
        for _ in range(tries):
            check_time()
            clues = self._clues()
            if not self.grader.first_to_finish(clues, easier):
                grid = np.full(self.grader.placement.shape, -1)
                grid[tuple(squares[clues[:, 1]].T)] = clues[:, 0]
                if (puzzle := Puzzle(self.board, grid)) not in made:
                    return puzzle
        wanted = f"so many different {self.level} puzzles" if made else f"a {self.level} puzzle"
        raise ValueError(
            f"this board is too small, or too narrow, for {wanted}: {tries:,} tries found "
            f"{'no more' if made else 'none'}; use a larger board, or an easier level"
        )


def make_puzzle(
    board: BoardLike,
    *,
    level: str = "medium",
    seed: "Integer | None" = None,
    timeout: float | None = 60.0,
) -> Puzzle:
    """A puzzle with one solution, of exactly that level: "easy", "medium" or "hard".

    It gives the first and last numbers, and no other clue that the level's rules could do without.
    The same `seed` gives the same puzzle; with none, each call gives another. Raises `NoTourError`
    if the board has no tour, and `ValueError` if it is too small for the level.

    >>> make_puzzle(6, level="hard").level
    'hard'
    """
    with time_limit(timeout):
        return Maker(board, level, seed).make()
