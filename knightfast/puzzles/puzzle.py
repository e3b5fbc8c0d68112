"""The puzzle that users hold."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from numpy.typing import NDArray

from .. import drawing
from .._core.arguments import some
from .._core.arrays import filled, frozen
from .._core.stopping import paced, time_limit
from ..board import Board, BoardLike, as_board, geometry_of
from ..drawing import sheets
from ..errors import BoardTooLargeError, check_storage
from ..formats import puzzles
from ..formats.replacing import replacing
from ..pickling import reduced
from ..tours import counting, solve
from ..tours.conditions import CluesLike, with_conditions
from ..tours.question import ask, shape_of
from ..tours.result import Tour
from .levels import MOST_GRADED, Grader

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SUFFIXES = (".txt", ".csv", ".svg", ".png", ".pdf")
_TIMEOUT = 60.0  # seconds, for a property


def kind_of(path: Path) -> str:
    """The format, if a puzzle can be written in it."""
    if (kind := path.suffix.lower()) not in SUFFIXES:
        raise ValueError(f"{path}: a puzzle's suffix must be one of {', '.join(SUFFIXES)}")
    if kind in (".png", ".pdf"):
        drawing.printer()
    return kind


class Answers:
    """What is known of a puzzle. Each answer is found when it is first asked for."""

    def __init__(self, board: Board, clues: CluesLike) -> None:
        self.board = board
        self.question = with_conditions(
            ask(geometry_of(board), None, None, False), (), clues, (), (), None
        )
        self._is_graded, self._level = False, cast(str | None, None)
        self._solution: Tour | None = None
        self._is_unique: bool | None = None

    @property
    def can_grade(self) -> bool:
        return self.question.geometry.free <= MOST_GRADED

    def level(self) -> str | None:
        if not self._is_graded:
            grader = Grader(self.question.geometry)
            vertex = grader.placement.vertex_at.item
            clues = [(number, vertex(square)) for number, square in self.question.conditions.clues]
            if found := grader.first_to_finish(np.array(clues, np.int32).reshape(-1, 2)):
                self._level = found[0]
                self._solution = Tour(self.board, grader.placement.tour(found[1]), "puzzle")
            self._is_graded = True
        return self._level

    def solution(self) -> Tour:
        if self.can_grade:
            self.level()
        if self._solution is None:
            self._solution = Tour(self.board, *solve.find(self.question, "auto", None))
        return self._solution

    def _count(self) -> int:
        try:
            return counting.count(self.question, 2, 1, counting.MAX_MEMORY, False)
        except BoardTooLargeError:  # the clues are so few that two searches will hardly agree
            if self.solution() == Tour(self.board, *solve.find(self.question, "auto", 1)):
                raise
            return 2

    def is_unique(self) -> bool:
        if self._is_unique is None:
            self._is_unique = bool(self.can_grade and self.level()) or self._count() == 1
        return self._is_unique


class Puzzle:
    """A board with some of a tour's move numbers given, which are as the `clues` of `tour`.

    It is immutable, compared by value and picklable. It is printed with numbers from 1.

    >>> puzzle = Puzzle((3, 4), {"a3": 0, "d1": 11, "c2": 1})
    >>> print(puzzle)
    knightfast puzzle - size: 3x4 - piece: knight - wrap: none
      1  .  .  .
      .  .  2  .
      .  .  . 12
    >>> puzzle.level, puzzle.solution[2]
    ('hard', (2, 0))
    """

    __slots__ = ("_answers", "_clues")

    def __init__(self, board: BoardLike, clues: CluesLike) -> None:
        board = as_board(board)
        rows, cols = shape_of(geometry_of(board))
        check_storage(rows * cols, "a puzzle", "use a smaller board")
        self._answers, grid = Answers(board, clues), filled((rows, cols), -1)
        for number, square in paced(self._answers.question.conditions.clues):
            grid[square] = number
        self._clues = frozen(grid)

    @property
    def board(self) -> Board:
        return self._answers.board

    @property
    def clues(self) -> NDArray[np.int32]:
        """A read-only grid of move numbers from 0, with -1 where unknown or blocked."""
        return self._clues

    @property
    def solution(self) -> Tour:
        """A tour that fits the clues. Raises `NoTourError` if there is none."""
        with time_limit(_TIMEOUT):
            return self._answers.solution()

    @property
    def unique(self) -> bool:
        """Whether exactly one tour fits the clues."""
        with time_limit(_TIMEOUT):
            return self._answers.is_unique()

    @property
    def level(self) -> str | None:
        """The first of "easy", "medium" and "hard" whose rules finish it, or else None."""
        with time_limit(_TIMEOUT):
            return self._answers.level()

    def _sheet(self) -> sheets.Sheet:
        return sheets.sheet_of(self._answers.question.geometry, self._clues)

    def svg(self) -> str:
        """A picture to print and solve, in black and white, as SVG text."""
        return sheets.as_svg(self._sheet())

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """The same picture on matplotlib axes, or on new ones. Needs the `plot` extra."""
        return cast("Axes", drawing.printer().draw(self._sheet(), ax))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write .txt or .csv, which `read_puzzle` reads; or a picture, as .svg, .png or .pdf."""
        kind = kind_of(Path(path))
        with replacing(Path(path)) as file:
            if kind in (".png", ".pdf"):
                drawing.printer().write_one(self._sheet(), kind, file)
            elif kind == ".svg":
                file.write(self.svg().encode())
            else:
                lines = puzzles.lines_of(self._answers.question.geometry, self._clues, kind)
                file.writelines(f"{line}\n".encode() for line in lines)

    def _repr_svg_(self) -> str | None:
        return self.svg() if self._clues.size <= sheets.MOST_SQUARES else None

    def _value(self) -> tuple[Board, object]:
        return self.board, self._answers.question.conditions.clues

    def __eq__(self, other: object) -> bool:
        return self._value() == other._value() if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._value())

    def __reduce__(self) -> tuple[Any, ...]:
        clues = self._answers.question.conditions.clues
        return reduced(Puzzle, self.board, {square: number for number, square in clues})

    def __repr__(self) -> str:
        clues = self._answers.question.conditions.clues
        return f"<Puzzle on {self.board!r}, with {some(len(clues), 'clue')}>"

    def __str__(self) -> str:
        return "\n".join(puzzles.lines_of(self._answers.question.geometry, self._clues, ".txt"))


def answers_of(puzzle: Puzzle) -> Answers:
    """For a caller that sets its own time limit."""
    return puzzle._answers
